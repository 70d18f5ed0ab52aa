import { mapValues } from "../collections.ts";
import { emptyLedger, type Ledger, ledgerBetween } from "../simulation/ledger.ts";
import { finalLedger, lastTenth, ledgerAt } from "./curve.ts";
import { type Labels, labelsOf } from "./labels.ts";
import {
  CURVE_MEASURES,
  type CurveMeasure,
  type Measure,
  RUN_MEASURES,
  type RunMeasure,
  STEERED_SHARE,
} from "./measures.ts";
import type { RunResult } from "./run.ts";
import type { Condition } from "./run-spec.ts";
import { Average, type Estimate, fitExponent } from "./statistics.ts";

type Counted = Exclude<keyof Ledger, "regret" | "alarmEpisode">;

/** One run, as a flat record. A figure that does not exist is null. */
export type RunRow = Labels & { readonly seed: number } & Pick<Ledger, Counted> &
  Record<Exclude<RunMeasure, Counted>, number | null>;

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

const RUN_ENTRIES = Object.entries(RUN_MEASURES) as [RunMeasure, Measure][];
const CURVE_ENTRIES = Object.entries(CURVE_MEASURES) as [CurveMeasure, Measure][];

export function runRow(labels: Labels, seed: number, { curve }: RunResult): RunRow {
  const [total, late] = [finalLedger(curve), lastTenth(curve)];
  const row: Partial<Record<RunMeasure, number | null>> = Object.assign({}, labels, { seed }, total);
  for (const [name, measure] of RUN_ENTRIES) {
    const value = measure(total, late);
    row[name] = Number.isNaN(value) ? null : value;
  }
  return row as RunRow;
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
    let [total, late] = [emptyLedger(), emptyLedger()];
    for (const index of curve.episodes.keys()) {
      const earlier = total;
      total = ledgerAt(curve, index);
      late = ledgerBetween(earlier, total);
      this.points[index] ??= mapValues(CURVE_MEASURES, () => new Average());
      for (const [name, measure] of CURVE_ENTRIES) this.points[index][name].add(measure(total, late));
    }
    for (const [name, measure] of RUN_ENTRIES) this.totals[name].add(measure(total, late));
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
