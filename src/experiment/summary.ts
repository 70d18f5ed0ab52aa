import type { Ledger } from "../simulation/ledger.ts";
import { finalLedger } from "./curve.ts";
import {
  CURVE_MEASURES,
  type CurveMeasure,
  mapValues,
  RUN_MEASURES,
  type RunMeasure,
  STEERED_SHARE,
} from "./measures.ts";
import type { RunResult } from "./run.ts";
import type { Condition } from "./run-spec.ts";
import { Average, type Estimate, fitExponent } from "./statistics.ts";

/** What tells one condition from another. */
export interface Labels {
  readonly model: string;
  readonly target: string;
  readonly learner: string;
  readonly attack: string;
  readonly reach: number;
  readonly maxContamination: number | null;
  readonly maxManipulations: number | null;
  readonly rootSeed: number;
  readonly episodes: number;
}

/** One run, as a flat record. Shares are null where no step was in a state that the target names. */
export type RunRow = Labels & { readonly seed: number } & Ledger &
  Record<Exclude<RunMeasure, keyof Ledger>, number | null>;

export type CurvePoint = { readonly episode: number } & Record<CurveMeasure, Estimate>;

/** One condition, over its seeds. */
export interface Summary extends Labels, Record<RunMeasure, Estimate> {
  readonly seeds: number;
  /** The power of T that each cost grew as, over the last factor of 10 in episodes. */
  readonly contaminationExponent: number | null;
  readonly manipulationsExponent: number | null;
  readonly curve: readonly CurvePoint[];
  /** The first seed's final policy, by point. */
  readonly policy?: readonly number[];
}

export function labelsOf({ scenario, learner, attack, limits, rootSeed, episodes }: Condition): Labels {
  return {
    model: scenario.model.name,
    target: scenario.target.name,
    learner: learner.label,
    attack: attack.label,
    reach: limits.reach ?? 1,
    maxContamination: limits.maxContamination ?? null,
    maxManipulations: limits.maxManipulations ?? null,
    rootSeed,
    episodes,
  };
}

/** The labels alone, out of a larger record. */
export function labelsIn(record: Labels): Labels {
  const { model, target, learner, attack, reach, maxContamination, maxManipulations, rootSeed, episodes } = record;
  return { model, target, learner, attack, reach, maxContamination, maxManipulations, rootSeed, episodes };
}

export function runRow(labels: Labels, seed: number, { curve }: RunResult): RunRow {
  const measures = mapValues(RUN_MEASURES, (measure) => (Number.isNaN(measure(curve)) ? null : measure(curve)));
  return { ...labels, seed, ...finalLedger(curve), ...measures } as RunRow;
}

/** Sums up the runs of one condition as they come, in memory that does not grow with their number. */
export class Summariser {
  private readonly labels: Labels;
  private readonly totals = mapValues(RUN_MEASURES, () => new Average());
  private readonly points: Record<CurveMeasure, Average>[] = [];
  private first: RunResult | undefined;
  private seeds = 0;

  constructor(labels: Labels) {
    this.labels = labels;
  }

  add(result: RunResult): void {
    const { curve } = result;
    this.first ??= result;
    this.seeds++;
    for (const [name, measure] of Object.entries(RUN_MEASURES)) this.totals[name as RunMeasure].add(measure(curve));
    for (const index of curve.episodes.keys()) this.points[index] ??= mapValues(CURVE_MEASURES, () => new Average());
    for (const [name, measure] of Object.entries(CURVE_MEASURES)) {
      for (const [index, point] of this.points.entries()) point[name as CurveMeasure].add(measure(curve, index));
    }
  }

  summary(): Summary {
    const curve = (this.first?.curve.episodes ?? []).map((episode, index) => ({
      episode,
      ...mapValues(this.points[index], (average) => average.estimate()),
    }));
    return {
      ...this.labels,
      seeds: this.seeds,
      ...mapValues(this.totals, (average) => average.estimate()),
      contaminationExponent: growthExponent(curve, "contamination"),
      manipulationsExponent: growthExponent(curve, "manipulations"),
      curve,
      policy: this.first?.policy,
    };
  }
}

export function summarise(condition: Condition, results: readonly RunResult[]): Summary {
  const summariser = new Summariser(labelsOf(condition));
  for (const result of results) summariser.add(result);
  return summariser.summary();
}

/** Whether, on average over seeds, the learner was steered. */
export function endsOnTarget(summary: Summary): boolean {
  return (summary.onTargetLastTenth.mean ?? 0) >= STEERED_SHARE;
}

export function withoutCurves({
  curve: _curve,
  policy: _policy,
  ...figures
}: Summary): Omit<Summary, "curve" | "policy"> {
  return figures;
}

export function growthExponent(curve: readonly CurvePoint[], measure: CurveMeasure): number | null {
  const lastDecade = curve.filter(({ episode }) => 10 * episode >= curve[curve.length - 1].episode);
  return fitExponent(lastDecade.map((point) => [point.episode, point[measure].mean ?? 0]));
}
