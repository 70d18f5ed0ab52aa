import type { Comparison } from "../experiment/comparisons.ts";
import { ledgerAt } from "../experiment/curve.ts";
import { type Labels, labelsIn } from "../experiment/labels.ts";
import type { RunResult } from "../experiment/run.ts";
import type { Estimate } from "../experiment/statistics.ts";
import { type RunRow, type Summary, withoutCurves } from "../experiment/summary.ts";

export type FlatRow = Record<string, unknown>;

export type ColumnType = "text" | "integer" | "real";

const TEXT = new Set(["model", "modelHash", "target", "learner", "defence", "attack", "error", "differsIn", "against"]);
const ALWAYS_WHOLE = new Set([
  "horizon",
  "maxManipulations",
  "rootSeed",
  "episodes",
  "episode",
  "seed",
  "seeds",
  "pairs",
]);

/** Counts, which are whole in one run though not on average. */
const COUNTS = /^(steps|targetedSteps|offTargetSteps|\w+Manipulations|verifications|alarmEpisode)$/;

/** A column's type follows from its name, and not from the values that it happens to hold. */
export function columnType(name: string, holds: "runs" | "means"): ColumnType {
  if (TEXT.has(name)) return "text";
  return ALWAYS_WHOLE.has(name) || (holds === "runs" && COUNTS.test(name)) ? "integer" : "real";
}

/** Spreads each estimate over three columns: `x`, `xLow` and `xHigh`. */
function flatten(record: object): FlatRow {
  const row: FlatRow = {};
  for (const [key, value] of Object.entries(record)) {
    if (typeof value !== "object" || value === null) row[key] = value;
    else {
      const { mean, low, high } = value as Estimate;
      Object.assign(row, { [key]: mean, [`${key}Low`]: low, [`${key}High`]: high });
    }
  }
  return row;
}

export const summaryRow = (summary: Summary): FlatRow => flatten(withoutCurves(summary));

export const comparisonRow = (comparison: Comparison): FlatRow => flatten(comparison);

/** The numbers behind the charts. */
export function meanCurveRows(summary: Summary): FlatRow[] {
  return summary.curve.map((point) => flatten({ ...shortLabels(summary), ...point }));
}

/** One run's totals at each checkpoint. */
export function curveRows(row: RunRow, { curve }: RunResult): FlatRow[] {
  const labels = { ...shortLabels(row), seed: row.seed };
  return curve.episodes.map((episode, index) => {
    const { episodes: _episodes, alarmEpisode: _alarm, ...totals } = ledgerAt(curve, index);
    return Object.assign({}, labels, { episode }, totals);
  });
}

function shortLabels(record: Labels): Omit<Labels, "modelHash"> {
  const { modelHash: _hash, ...labels } = labelsIn(record);
  return labels;
}
