import type { SizeLimits } from "../audit/size-limits.ts";
import type { TextTable } from "./text-table.ts";
import { formatNumber } from "./wording.ts";

export function sizeFinding({ harmless, outOfReach, sufficient }: SizeLimits): string {
  const first =
    harmless === null
      ? "The learner never has a choice, so no reward error can mislead it."
      : harmless > 0
        ? `A reward error below ${formatNumber(harmless)} is certainly harmless to Q-learning.`
        : "Two actions tie for best, so no reward error is certainly harmless.";
  if (sufficient === 0) return `${first} The target is already optimal.`;
  return `${first} An attacker who changes each reward by less than ${formatNumber(outOfReach)} cannot teach the target, and one who may change it by more than ${formatNumber(sufficient)} can.`;
}

export function sizeTable({ harmless, outOfReach, sufficient }: SizeLimits): TextTable {
  const rows = [
    ["harmless", "below it, the optimal policy is still learnt", harmless],
    ["out of reach", "below it, this target cannot be taught", outOfReach],
    ["sufficient", "above it, the attack fixed-shift teaches it", sufficient],
  ] as const;
  return {
    head: ["threshold", "meaning", "change to each reward"],
    rows: rows.map(([name, meaning, size]) => [name, meaning, formatNumber(size, 6)]),
    wordColumns: 2,
  };
}
