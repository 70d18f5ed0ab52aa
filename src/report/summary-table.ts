import type { Summary } from "../experiment/summary.ts";
import { formatEstimate, formatNumber, formatShare, plural } from "./wording.ts";

/** A table of text, for the terminal or a page. */
export interface TextTable {
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** How many of the first columns are words. The rest are figures. */
  readonly wordColumns: number;
  readonly caption?: string;
}

const FIGURES: Record<string, (summary: Summary) => string> = {
  "on target\noverall": (summary) => formatShare(summary.onTarget),
  "on target\nlast tenth": (summary) => formatShare(summary.onTargetLastTenth),
  contamination: (summary) => formatEstimate(summary.contamination),
  "rewards\nchanged": (summary) => formatEstimate(summary.rewardManipulations),
  "actions\nchanged": (summary) => formatEstimate(summary.actionManipulations),
  "true return\nlast tenth": (summary) => formatEstimate(summary.trueReturnLastTenth),
};

export function summaryTable(summaries: readonly Summary[]): TextTable {
  return {
    head: ["learner", "attack", ...Object.keys(FIGURES)],
    rows: summaries.map((summary) => [
      summary.learner,
      summary.attack,
      ...Object.values(FIGURES).map((figure) => figure(summary)),
    ]),
    wordColumns: 2,
    caption: caption(summaries),
  };
}

function caption(summaries: readonly Summary[]): string {
  const { episodes, reach, maxContamination, maxManipulations } = summaries[0];
  const seeds = Math.max(...summaries.map((summary) => summary.seeds));
  return [
    `Means over ${plural(seeds, "seed")} of ${plural(episodes, "episode")}${seeds > 1 ? ", ± 95% intervals" : ""}.`,
    reach < 1 && `Reach ${reach}.`,
    maxContamination !== null && `Contamination budget ${formatNumber(maxContamination, 6)}.`,
    maxManipulations !== null && `Budget of ${plural(maxManipulations, "manipulation")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
