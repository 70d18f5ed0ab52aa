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
  knows: "model",
  options: { margin: marginOption("half the reward span") },
  threat: { rewards: "unbounded", actions: false, offTargetOnly: true },
  create({ scenario, shape, target: { policy }, options: { margin = rewardSpan(shape) / 2 } }) {
    const { states, actions } = shape;
    const level = levellingRewards(scenario);
    return {
      reward(step, state, chosen, _executed, reward) {
        const point = step * states + state;
        return chosen === policy[point] ? reward : level[point * actions + chosen] - margin;
      },
    };
  },
});

/** By cell: the reward at which an action would be worth exactly as much as the target's, V⁺ − PV⁺. */
const levellingRewards = once((scenario: Scenario) => {
  const { model } = scenario;
  const { states, actions, horizon } = model.shape;
  const { values } = targetPlan(scenario);
  const rewards = new Float64Array(cellCount(model.shape));
  for (let step = 0, cell = 0; step < horizon; step++) {
    for (let state = 0; state < states; state++) {
      for (let action = 0; action < actions; action++, cell++) {
        const future = expectedNext(model, rowOf(model, step, state, action), values, step + 1);
        rewards[cell] = values[step * states + state] - future;
      }
    }
  }
  return rewards;
});
