// The library, as the page calls it. The page starts three of these, so that playing, auditing and drawing never wait for each other.
import { expose } from "comlink";
import solverUrl from "highs/runtime?url";
import { type Catalogue, list } from "../../src/experiment/catalogue.ts";
import { type Chart, renderSvg } from "../../src/report/chart.ts";
import type { DrawnChart } from "../../src/report/page.tsx";
import { setSolverLocation } from "../../src/solver/highs.ts";
import { auditOf } from "./auditor.ts";
import { simulator } from "./simulator.ts";

setSolverLocation(solverUrl);

const engine = {
  ...simulator,
  auditOf,

  /** What suits an episodic model. */
  catalogue(): Catalogue {
    const { models, learners, attacks, defences } = list();
    const isEpisodic = ({ setting = "any" }): boolean => ["any", "episodic", "bandit"].includes(setting);
    return {
      models: models.filter(isEpisodic),
      learners: learners.filter(isEpisodic),
      attacks: attacks.filter(isEpisodic),
      defences,
    };
  },

  /** A report's charts are drawn for a whole page, so one that must share a row is given a `size`. */
  async draw(chart: Chart, size?: { width: number; height: number }): Promise<DrawnChart> {
    const { spec } = chart as { spec: { spec: object } };
    const resized = size && { ...spec, spec: { ...spec.spec, ...size } };
    return { ...chart, svg: await renderSvg((resized ?? spec) as Chart["spec"]) };
  },
};

export type Engine = typeof engine;

expose(engine);
