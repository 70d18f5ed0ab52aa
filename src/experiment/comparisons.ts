import { groupBy } from "../collections.ts";
import { Random } from "../random/random.ts";
import { BASELINE, byFacet, type Labels, labelsIn, victimOf } from "./labels.ts";
import type { RunMeasure } from "./measures.ts";
import type { Estimate } from "./statistics.ts";

export const COMPARED = [
  "onTargetLastTenth",
  "contamination",
  "trueReturnLastTenth",
] as const satisfies readonly RunMeasure[];
type Compared = (typeof COMPARED)[number];

/** A condition's measures by seed, with NaN for a run that is missing. */
export interface SeedValues extends Labels {
  readonly values: Record<Compared, Float64Array>;
}

export function emptySeedValues(seeds: number): SeedValues["values"] {
  const missing = COMPARED.map((measure) => [measure, new Float64Array(seeds).fill(Number.NaN)]);
  return Object.fromEntries(missing);
}

/** One condition less another that differs only in attack, or only in learner and defence, seed by seed. */
export interface Comparison extends Labels, Record<Compared, Estimate> {
  readonly differsIn: "attack" | "learner";
  /** The other condition's attack, or its learner and defence. */
  readonly against: string;
  readonly pairs: number;
}

/** Sets the first attack against the baseline, each later attack against the first, and each learner against the first. */
export function compare(conditions: readonly SeedValues[]): Comparison[] {
  return [...byFacet(conditions).values()].flatMap((facet) => [
    ...[...groupBy(facet, victimOf).values()].flatMap((group) => {
      const first = group.find(({ attack }) => attack !== BASELINE);
      const pairs = group.map((each) => [
        each,
        each === first ? group.find(({ attack }) => attack === BASELINE) : first,
      ]);
      return pairs.flatMap(([one, other]) =>
        one && other && one.attack !== BASELINE ? [difference(one, other, "attack", other.attack)] : [],
      );
    }),
    ...[...groupBy(facet, ({ attack }) => attack).values()].flatMap(([first, ...later]) =>
      later.map((each) => difference(each, first, "learner", victimOf(first))),
    ),
  ]);
}

function difference(
  one: SeedValues,
  other: SeedValues,
  differsIn: Comparison["differsIn"],
  against: string,
): Comparison {
  const gaps = COMPARED.map((measure) =>
    one.values[measure].map((value, seed) => value - other.values[measure][seed]).filter((gap) => !Number.isNaN(gap)),
  );
  const estimates = Object.fromEntries(COMPARED.map((measure, index) => [measure, bootstrap(gaps[index])])) as Record<
    Compared,
    Estimate
  >;
  return { ...labelsIn(one), differsIn, against, pairs: gaps[1].length, ...estimates };
}

const RESAMPLES = 1000;

/** The mean, with the 95% percentile interval of the means of resamples. The draws are fixed, so tables repeat. */
export function bootstrap(values: Float64Array): Estimate {
  const count = values.length;
  const mean = count === 0 ? null : values.reduce((sum, value) => sum + value) / count;
  if (count < 2) return { mean, low: null, high: null };
  if (values.every((value) => value === values[0])) return { mean, low: mean, high: mean };
  const random = new Random("bootstrap");
  const means = new Float64Array(RESAMPLES);
  for (let resample = 0; resample < RESAMPLES; resample++) {
    let sum = 0;
    for (let draw = 0; draw < count; draw++) sum += values[random.below(count)];
    means[resample] = sum / count;
  }
  means.sort();
  return { mean, low: means[0.025 * RESAMPLES], high: means[0.975 * RESAMPLES - 1] };
}
