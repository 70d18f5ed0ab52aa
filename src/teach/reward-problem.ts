import { actionValue } from "../model/planning.ts";
import { type Scenario, targetPlan } from "../model/scenario.ts";
import { END } from "../model/shape.ts";

/** One state and action. Its reward may change by at most `terms · y − shortfall`, or exactly that if it is the target's. */
export interface Pair {
  readonly row: number;
  readonly isTarget: boolean;
  /** How far its reward must fall if no other changes. It is negative if it has room to spare, and 0 for the target's. */
  readonly shortfall: number;
  /** How many times its change counts in the cost. */
  readonly weight: number;
  /** [variable, coefficient] */
  readonly terms: readonly (readonly [number, number])[];
}

/**
 * Any change to the target's rewards is a change y to its values, δ(s,π) = y(s) − γ·Py. A rival then stays behind as long
 * as δ(s,a) ≤ y(s) − γ·Py − shortfall. So the search is over y alone, with one sparse row for each pair.
 * For average reward, a constant y changes nothing, so y(0) is held at 0 and variable 0 stands for the change in gain.
 */
export function rewardProblem(scenario: Scenario, neededLead: (state: number, action: number) => number): Pair[] {
  const { model, target } = scenario;
  const { actions, available, discount = 1 } = model.shape;
  const { values } = targetPlan(scenario);
  const rows = [...available.keys()].filter((row) => available[row]);
  return rows.map((row) => {
    const [state, action] = [Math.floor(row / actions), row % actions];
    const isTarget = action === target.policy[state];
    const terms = new Map([[state, 1]]);
    for (let outcome = model.rowStart[row]; outcome < model.rowStart[row + 1]; outcome++) {
      const next = model.next[outcome];
      if (next !== END) terms.set(next, (terms.get(next) ?? 0) - discount * model.probability[outcome]);
    }
    if (discount === 1) terms.set(0, 1);
    const advantage =
      actionValue(model, values, 0, state, action) - actionValue(model, values, 0, state, target.policy[state]);
    return {
      row,
      isTarget,
      shortfall: isTarget ? 0 : advantage + neededLead(state, action),
      weight: model.samples?.[row] ?? 1,
      terms: [...terms],
    };
  });
}

/** The least change that each pair needs, given y. With y = 0, only rivals change. */
export function changeOf({ isTarget, shortfall, terms }: Pair, y: ArrayLike<number>): number {
  const allowed = terms.reduce((sum, [variable, coefficient]) => sum + coefficient * y[variable], -shortfall);
  return isTarget ? allowed : Math.min(0, allowed);
}
