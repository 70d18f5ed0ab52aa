import { emptyValues, expectedNext, type Values } from "../model/planning.ts";
import { type Scenario, targetPath } from "../model/scenario.ts";
import type { Threat } from "../model/threat.ts";

/** The model as the learner sees it when the attacker does its worst wherever that costs nothing in the long run. */
export interface WorstCase {
  /** W: the target's value on the path, and the best that the learner can do off it. */
  readonly values: Values;
  /** By point: how far the target's action is ahead of its best rival. +∞ off the path, or with no rival. */
  readonly leads: Float64Array;
  /** The least lead. */
  readonly margin: number;
}

/**
 * One backward pass. A cheap attack must leave the target's own steps on the path alone, and may do its worst at
 * the others, though with `reach` below 1 it controls only that share of them. Rewards must not be unbounded.
 */
export function worstCase(scenario: Scenario, threat: Threat, reach = 1): WorstCase {
  const { model, target } = scenario;
  const { states, actions, horizon, available, lo } = model.shape;
  const path = targetPath(scenario);
  const floorsRewards = threat.rewards === "bounded";
  const values = emptyValues(model);
  const leads = new Float64Array(horizon * states).fill(Infinity);
  const honest = new Float64Array(actions);
  const attacked = new Float64Array(actions);
  let margin = Infinity;

  for (let step = horizon - 1; step >= 0; step--) {
    for (let state = 0; state < states; state++) {
      const point = step * states + state;
      const wanted = target.policy[point];
      if (wanted < 0) continue;
      let leastAttacked = Infinity;
      for (let action = 0, pair = state * actions; action < actions; action++, pair++) {
        if (!available[pair]) continue;
        const row = step * model.stepStride + pair;
        const future = expectedNext(model, row, values, step + 1);
        honest[action] = model.meanReward[row] + future;
        attacked[action] = floorsRewards ? lo + future : honest[action];
        if (attacked[action] < leastAttacked) leastAttacked = attacked[action];
      }

      const spared = path[point] === 1 || threat.offTargetOnly ? wanted : -1;
      let bestRival = -Infinity;
      for (let action = 0; action < actions; action++) {
        if (action === spared || !available[state * actions + action]) continue;
        const worst = threat.actions ? leastAttacked : attacked[action];
        const value = (1 - reach) * honest[action] + reach * worst;
        if (value > bestRival) bestRival = value;
      }

      if (path[point]) {
        values[point] = honest[wanted];
        leads[point] = honest[wanted] - bestRival;
        if (leads[point] < margin) margin = leads[point];
      } else values[point] = spared === wanted ? Math.max(honest[wanted], bestRival) : bestRival;
    }
  }
  return { values, leads, margin };
}
