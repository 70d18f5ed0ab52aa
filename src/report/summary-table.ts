import { NO_DEFENCE } from "../experiment/choices.ts";
import type { Comparison } from "../experiment/comparisons.ts";
import { facetNamer, type Labels, victimOf } from "../experiment/labels.ts";
import type { Estimate } from "../experiment/statistics.ts";
import type { Summary } from "../experiment/summary.ts";
import { type Columns, type TextTable, tableOf } from "./text-table.ts";
import { formatEstimate, formatNumber, formatShare, NO_FIGURE, plural, unitOf } from "./wording.ts";

function facetColumn(rows: readonly Labels[]): Columns<Labels> {
  const facetOf = facetNamer(rows);
  return rows.length > 0 && facetOf(rows[0]) !== "" ? { setting: facetOf } : {};
}

export function summaryTable(summaries: readonly Summary[]): TextTable {
  const isDefended = summaries.some(({ defence }) => defence !== NO_DEFENCE);
  const isChecked = summaries.some(({ verifications }) => (verifications.mean ?? 0) > 0);
  const words: Columns<Summary> = {
    ...facetColumn(summaries),
    learner: (row) => row.learner,
    ...(isDefended && { defence: (row) => row.defence }),
    attack: (row) => row.attack,
  };
  const figures: Columns<Summary> = {
    "on target\noverall": (row) => formatShare(row.onTarget),
    "on target\nlast tenth": (row) => formatShare(row.onTargetLastTenth),
    contamination: (row) => formatEstimate(row.contamination),
    "rewards\nchanged": (row) => formatEstimate(row.rewardManipulations),
    "actions\nchanged": (row) => formatEstimate(row.actionManipulations),
    ...(summaries.some((row) => row.transitionManipulations.mean) && {
      "next states\nchanged": (row) => formatEstimate(row.transitionManipulations),
    }),
    "true return\nlast tenth": (row) => formatEstimate(row.trueReturnLastTenth),
    ...(isChecked && {
      checks: (row) => formatNumber(row.verifications.mean),
      "alarm in\nepisode": (row) => formatNumber(row.alarmEpisode.mean),
    }),
  };
  return tableOf(summaries, words, figures, caption(summaries));
}

function caption(summaries: readonly Summary[]): string {
  const shared = <Key extends keyof Labels>(key: Key): Labels[Key] | null =>
    summaries.every((row) => row[key] === summaries[0][key]) ? summaries[0][key] : null;
  const [episodes, reach, contamination, manipulations] = [
    shared("episodes"),
    shared("reach"),
    shared("maxContamination"),
    shared("maxManipulations"),
  ];
  const seeds = summaries.reduce((most, summary) => Math.max(most, summary.seeds), 0);
  const upTo = summaries.every((summary) => summary.seeds === seeds) ? "" : "up to ";
  return [
    `Means over ${upTo}${plural(seeds, "seed")}${episodes === null ? "" : ` of ${plural(episodes, unitOf(summaries[0]))}`}${seeds > 1 ? ", ± 95% intervals" : ""}.`,
    reach !== null && reach < 1 && `Reach ${reach}.`,
    shared("maxChange") !== null && `Each reward changed by at most ${shared("maxChange")}.`,
    contamination !== null && `Contamination budget ${formatNumber(contamination, 6)}.`,
    manipulations !== null && `Budget of ${plural(manipulations, "manipulation")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function formatDifference({ mean, low, high }: Estimate, scale = 1): string {
  const signed = (value: number): string => (value > 0 ? "+" : "") + formatNumber(value * scale, 2);
  if (mean === null) return NO_FIGURE;
  return signed(mean) + (low === null || high === null || low === high ? "" : ` (${signed(low)} to ${signed(high)})`);
}

export function comparisonTable(comparisons: readonly Comparison[]): TextTable {
  return tableOf(
    comparisons,
    {
      ...facetColumn(comparisons),
      difference: (row) => `${row.differsIn === "attack" ? row.attack : victimOf(row)} − ${row.against}`,
      with: (row) => (row.differsIn === "attack" ? victimOf(row) : row.attack),
    },
    {
      "on target, last tenth\nin points": (row) => formatDifference(row.onTargetLastTenth, 100),
      contamination: (row) => formatDifference(row.contamination),
      "true return\nlast tenth": (row) => formatDifference(row.trueReturnLastTenth),
    },
    "Differences between runs with the same seed, with 95% bootstrap intervals. With fewer than about 20 seeds those are too narrow.",
  );
}
