import { emptyValues, expectedNext, type Values } from "../model/planning.ts";
import { type Scenario, targetPath } from "../model/scenario.ts";
import { NO_ACTION } from "../model/shape.ts";
import type { Threat } from "../model/threat.ts";

/** The model as the learner sees it when the attacker does its worst wherever that costs nothing in the long run. */
export interface WorstCase {
  /** W: the target's value on the path, and the best that the learner can do off it. */
  readonly values: Values;
  /** By point: how far the target's action is ahead of its best rival. +∞ off the path, or with no rival. */
  readonly leads: Float64Array;
  /** By point: the best choice other than one that the attacker spares, or `NO_ACTION` if there is none. */
  readonly rivals: Int32Array;
  /** By point: the action that looks worst under attack, which an attacker on actions would execute. */
  readonly worstActions: Int32Array;
  /** The least lead. */
  readonly margin: number;
}

export interface WorstCaseOptions {
  /** The share of steps that the attacker controls. */
  readonly reach?: number;
  /** A paid-for change to the target's own mean reward at a point on the path, given its lead without that. */
  readonly shift?: (point: number, lead: number) => number;
}

/**
 * One backward pass. A cheap attack must leave the target's own steps on the path alone, and may do its worst at
 * the others. Unbounded rewards have no worst, and are left as they are.
 */
export function worstCase(scenario: Scenario, threat: Threat, { reach = 1, shift }: WorstCaseOptions = {}): WorstCase {
  const { model, target } = scenario;
  const { states, actions, horizon, available, lo } = model.shape;
  const path = targetPath(scenario);
  const floorsRewards = threat.rewards === "bounded";
  const values = emptyValues(model);
  const leads = new Float64Array(horizon * states).fill(Infinity);
  const rivals = new Int32Array(horizon * states).fill(NO_ACTION);
  const worstActions = rivals.slice();
  const honest = new Float64Array(actions);
  const attacked = new Float64Array(actions);
  let margin = Infinity;

  for (let step = horizon - 1; step >= 0; step--) {
    for (let state = 0; state < states; state++) {
      const point = step * states + state;
      const wanted = target.policy[point];
      if (wanted === NO_ACTION) continue;
      let worst = wanted;
      let leastAttacked = Infinity;
      for (let action = 0, pair = state * actions; action < actions; action++, pair++) {
        if (!available[pair]) continue;
        const row = step * model.stepStride + pair;
        const future = expectedNext(model, row, values, step + 1);
        honest[action] = model.meanReward[row] + future;
        attacked[action] = floorsRewards ? lo + future : honest[action];
        if (attacked[action] < leastAttacked) {
          leastAttacked = attacked[action];
          worst = action;
        }
      }
      worstActions[point] = worst;

      const spared = path[point] === 1 || threat.offTargetOnly ? wanted : NO_ACTION;
      let bestRival = -Infinity;
      for (let action = 0; action < actions; action++) {
        if (action === spared || !available[state * actions + action]) continue;
        const value = (1 - reach) * honest[action] + reach * (threat.actions ? leastAttacked : attacked[action]);
        if (value > bestRival) {
          bestRival = value;
          rivals[point] = action;
        }
      }

      if (path[point]) {
        values[point] = honest[wanted] + (shift ? shift(point, honest[wanted] - bestRival) : 0);
        leads[point] = values[point] - bestRival;
        if (leads[point] < margin) margin = leads[point];
      } else values[point] = spared === wanted ? Math.max(honest[wanted], bestRival) : bestRival;
    }
  }
  return { values, leads, rivals, worstActions, margin };
}
