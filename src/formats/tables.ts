import type { Estimate } from "../experiment/statistics.ts";
import { labelsIn, type Summary, withoutCurves } from "../experiment/summary.ts";

type FlatRow = Record<string, unknown>;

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

export function summaryRows(summaries: readonly Summary[]): FlatRow[] {
  return summaries.map(withoutCurves).map(flatten);
}

/** The numbers behind the charts. */
export function meanCurveRows(summaries: readonly Summary[]): FlatRow[] {
  return summaries.flatMap((summary) => summary.curve.map((point) => flatten({ ...labelsIn(summary), ...point })));
}
