import type { Reproduction, Tester } from "../claims/claim.ts";
import { recordOf } from "../experiment/record.ts";
import { planStudy } from "../experiment/study.ts";
import { requireName } from "../input/names.ts";
import { validate } from "../input/validate.ts";
import { collect } from "../report/collect.ts";
import { plural } from "../report/wording.ts";
import { VERSION } from "../version.ts";
import { loadScenario } from "./load/scenario.ts";
import { type ExecutionOptions, executionSchema, type PlayerOptions } from "./play/player.ts";
import { playStudy } from "./play/study.ts";
import { OutputFolder } from "./store/output-folder.ts";

export interface ReproduceOptions extends ExecutionOptions {
  /** Which to check, by number or name: by default, all. */
  readonly claims?: readonly (string | number)[];
  /** The root of all random streams. */
  readonly seed?: number;
}

export function createTester(seed: number, options: PlayerOptions): Tester {
  return {
    async play({ model, horizon, discount, target = "always:0", ...settings }) {
      const study = await planStudy([await loadScenario(model, target, { horizon, discount })], {
        baseline: false,
        ...settings,
        seed,
      });
      const { summaries, failures } = await collect(recordOf(study), playStudy(study, options));
      if (failures.length > 0) throw new Error(failures[0].error);
      return summaries;
    },
  };
}

/** Measures each claim afresh, and says whether it holds. */
export async function reproduce({
  claims: wanted,
  seed = 0,
  out,
  workers,
  onProgress,
  signal,
}: ReproduceOptions = {}): Promise<Reproduction> {
  validate(executionSchema, { workers, out });
  const { CLAIMS } = await import("../claims/index.ts");
  const ids = wanted?.map((id) =>
    requireName(
      "claim",
      String(id),
      CLAIMS.map((claim) => claim.id),
    ),
  );
  const chosen = CLAIMS.filter(({ id }) => ids?.includes(id) ?? true);
  return OutputFolder.use(out, async (folder) => {
    const tester = createTester(seed, { folder, workers, signal });
    const tested = [];
    onProgress?.(0);
    for (const { id, statement, test } of chosen) {
      const { checks, chart } = await test(tester);
      tested.push({ id, statement, holds: checks.every((check) => check.holds), checks, chart });
      onProgress?.(tested.length / chosen.length);
    }
    const held = tested.filter(({ holds }) => holds).length;
    const finding = `${held} of ${plural(tested.length, "claim")} held.`;
    if (folder) {
      const { claimsPage } = await import("../report/claims-page.tsx");
      folder.writePage("reproduce", await claimsPage(finding, tested));
    }
    return {
      version: VERSION,
      finding,
      holds: held === tested.length,
      claims: tested.map(({ chart: _chart, ...claim }) => claim),
    };
  });
}
