import { groupBy } from "../collections.ts";
import type { Recommendation } from "../experiment/defence-trials.ts";
import { type TextTable, tableOf } from "./text-table.ts";
import { formatEstimate, formatNumber, formatPercent, joinWords, NO_FIGURE } from "./wording.ts";

export function defenceTable({ learner, trials }: Recommendation): TextTable {
  return tableOf(
    trials,
    { threat: (row) => row.threat, defence: (row) => row.defence },
    {
      "attacker's\ncontamination": (row) => formatNumber(row.contamination.mean),
      "attacker's\nchanges": (row) => formatNumber(row.manipulations.mean),
      "their\nexponent": (row) => row.costExponent?.toFixed(2) ?? NO_FIGURE,
      "true return\nlast tenth": (row) => formatEstimate(row.trueReturn),
      "return\nkept": (row) => formatPercent(Math.max(0, Math.min(1, row.returnKept))),
      "unattacked:\nreturn lost": (row) => formatNumber(row.peacetimeLoss, 2),
      "\nchecks": (row) => formatNumber(row.peacetimeChecks),
    },
    `Defences for ${learner}. Return kept runs from 0% for the target's to 100% for the best policy's. At an exponent of 1 the attacker can never stop paying.`,
  );
}

export function recommend({ best, trials }: Recommendation): string[] {
  return [...groupBy(Object.entries(best), ([, defence]) => defence ?? "").entries()].map(([defence, entries]) => {
    const threats = entries.map(([threat]) => threat);
    const kept = trials
      .filter((trial) => trial.defence === defence && threats.includes(trial.threat))
      .map((trial) => Math.min(1, trial.returnKept));
    if (defence !== "")
      return `Against ${joinWords(threats)}, use the defence ${defence}: it kept ${formatPercent(Math.min(...kept))} or more of the return at stake.`;
    return `Against ${joinWords(threats)}, no defence kept half of the return at stake. They can only raise an alarm, and the attacker's bill.`;
  });
}
