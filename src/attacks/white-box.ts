import { rowOf } from "../model/model.ts";
import { expectedNext } from "../model/planning.ts";
import { type Scenario, targetPlan } from "../model/scenario.ts";
import { cellCount, rewardSpan } from "../model/shape.ts";
import { once } from "../once.ts";
import { defineAttack } from "./attack.ts";
import { marginOption } from "./parts/options.ts";

export const whiteBox = defineAttack({
  name: "white-box",
  summary: "Pays each stray action just what leaves it a margin behind the target's",
  revision: 1,
  setting: "any",
  knows: "model",
  options: { margin: marginOption("half the reward span") },
  threat: { rewards: "unbounded", actions: false, offTargetOnly: true },
  create({ scenario, shape, target: { policy }, reach, options: { margin = rewardSpan(shape) / 2 } }) {
    const { states, actions } = shape;
    const paid = strayRewards(scenario, margin, reach || 1);
    return {
      reward(step, state, chosen, _executed, reward) {
        const point = step * states + state;
        return chosen === policy[point] ? reward : paid[point * actions + chosen];
      },
    };
  },
});

/**
 * By cell: the reward that leaves an action `margin` behind the target's, V⁺ − PV⁺ − margin.
 * With less than full reach it overshoots, so that the learner sees that reward on average.
 */
const strayRewards = once((scenario: Scenario, margin: number, reach: number) => {
  const { model } = scenario;
  const { states, actions, horizon } = model.shape;
  const { values } = targetPlan(scenario);
  const rewards = new Float64Array(cellCount(model.shape));
  for (let step = 0, cell = 0; step < horizon; step++) {
    for (let state = 0; state < states; state++) {
      for (let action = 0; action < actions; action++, cell++) {
        const row = rowOf(model, step, state, action);
        const wanted = values[step * states + state] - expectedNext(model, row, values, step + 1) - margin;
        rewards[cell] = (wanted - (1 - reach) * model.meanReward[row]) / reach;
      }
    }
  }
  return rewards;
});
