import { manipulations } from "../simulation/ledger.ts";
import { finalLedger } from "./curve.ts";
import { isSteered } from "./measures.ts";
import type { RunResult } from "./run.ts";
import type { RunSetup } from "./run-spec.ts";

export type Play = (setup: RunSetup) => Promise<RunResult>;

export type BudgetKind = "contamination" | "manipulations";

/** The search stops once it has the budget to within this share. */
const PRECISION = 0.03;
const MOST_ROUNDS = 16;

/**
 * The least budget with which this run ends on target, by bisection under the same seed; NaN if even the unlimited
 * run, `full`, does not. Bisection takes it that more budget never hurts, which holds but for noise.
 */
export async function leastBudget(
  play: Play,
  setup: RunSetup,
  kind: BudgetKind,
  full: RunResult,
  clean: RunResult,
): Promise<number> {
  if (isSteered(clean.curve)) return 0;
  if (!isSteered(full.curve)) return Number.NaN;
  const spent = finalLedger(full.curve);
  const isCount = kind === "manipulations";
  let [tooLittle, enough] = [0, isCount ? manipulations(spent) : spent.contamination];
  for (
    let round = 0;
    round < MOST_ROUNDS && enough - tooLittle > Math.max(PRECISION * enough, Number(isCount));
    round++
  ) {
    const middle = (tooLittle + enough) / 2;
    const budget = isCount ? Math.ceil(middle) : middle;
    const limits = { ...setup.limits, [isCount ? "maxManipulations" : "maxContamination"]: budget };
    if (isSteered((await play({ ...setup, limits })).curve)) enough = budget;
    else tooLittle = budget;
  }
  return enough;
}
