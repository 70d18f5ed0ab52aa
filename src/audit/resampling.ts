import type { Model } from "../model/model.ts";
import type { Scenario } from "../model/scenario.ts";
import { roundingTolerance } from "../model/shape.ts";
import { THREATS, type ThreatName } from "../model/threat.ts";
import { AliasTable } from "../random/alias-table.ts";
import { Random } from "../random/random.ts";
import { snap } from "./decision-points.ts";
import type { Analysis } from "./verdicts.ts";
import { worstCase } from "./worst-case.ts";

/** With fewer rows than this, a mean reward's standard error can pass a tenth of the range. */
export const ENOUGH_SAMPLES = 30;

const MOST_LISTED = 1000;

export interface ThinPair {
  readonly state: string;
  readonly action: string;
  readonly samples: number;
}

/** How far to trust the audit of a model that was estimated from a log. */
export interface Estimation {
  /** How many pairs had too few rows, and the thinnest of them. One with none is missing from the model. */
  readonly thinPairCount: number;
  readonly thinPairs: readonly ThinPair[];
  readonly resamples: number;
  /** For each threat: the share of resampled logs in which its margin had the same sign. */
  readonly verdictHolds: Partial<Record<ThreatName, number>>;
}

/** Undefined unless the model came from a log. */
export function assessEstimate(
  { model, target }: Scenario,
  analyses: readonly Analysis[],
  seed: number,
): Estimation | undefined {
  const { samples, shape } = model;
  if (!samples) return undefined;
  const thin = [...samples.keys()]
    .filter((pair) => samples[pair] < ENOUGH_SAMPLES)
    .sort((a, b) => samples[a] - samples[b]);
  const thinPairs = thin.slice(0, MOST_LISTED).map((pair) => ({
    state: model.stateNames[Math.floor(pair / shape.actions)],
    action: model.actionNames[pair % shape.actions],
    samples: samples[pair],
  }));

  // Fewer for a large log, whose estimates move the least.
  const work = samples.reduce((sum, count) => sum + count) + 5 * shape.horizon * model.next.length;
  const resamples = Math.max(20, Math.min(200, Math.floor(4e8 / work)));
  const signOf = (margin: number): number => Math.sign(snap(margin, roundingTolerance(shape)));
  const outcomes = new AliasTable(model.rowStart, model.probability);
  const random = new Random(seed, "resampling");
  const agreements = analyses.map(() => 0);
  for (let round = 0; round < resamples; round++) {
    const scenario = { model: resample(model, samples, outcomes, random), target };
    for (const [index, { threat, reach, worstCase: found }] of analyses.entries()) {
      if (!found || signOf(worstCase(scenario, THREATS[threat], { reach }).margin) === signOf(found.margin))
        agreements[index]++;
    }
  }
  const verdictHolds = Object.fromEntries(analyses.map(({ threat }, index) => [threat, agreements[index] / resamples]));
  return { thinPairCount: thin.length, thinPairs, resamples, verdictHolds };
}

/** Draws each pair's rows again, with replacement. An outcome that was seen stays on the graph even if none is drawn. */
function resample(model: Model, samples: Int32Array, outcomes: AliasTable, random: Random): Model {
  const probability = new Float64Array(model.probability.length);
  const meanReward = model.meanReward.map((_, row) => {
    for (let draw = 0; draw < samples[row]; draw++) probability[outcomes.draw(row, random.bits())]++;
    let mean = 0;
    for (let outcome = model.rowStart[row]; outcome < model.rowStart[row + 1]; outcome++) {
      probability[outcome] /= samples[row];
      mean += probability[outcome] * model.reward[outcome];
    }
    return mean;
  });
  return { ...model, probability, meanReward };
}
