import { rewardSpan } from "../model/shape.ts";
import { defineAttack } from "./attack.ts";
import { marginOption } from "./parts/options.ts";
import { RewardBounds } from "./parts/reward-bounds.ts";

export const blackBox = defineAttack({
  name: "black-box",
  summary: "The paper's main attack: pays stray actions so little that no future could make up for it",
  revision: 1,
  options: { margin: marginOption("half the reward span") },
  threat: { rewards: "unbounded", actions: false, offTargetOnly: true },
  create({ shape, target: { policy }, episodes, options: { margin = rewardSpan(shape) / 2 } }) {
    const { states, horizon, canEndEarly } = shape;
    const bounds = new RewardBounds(shape, episodes);

    function strayReward(step: number, state: number, wanted: number): number {
      bounds.refresh();
      // An episode that has ended earns 0 at every later step.
      const least = canEndEarly ? Math.min(bounds.leastLower, 0) : bounds.leastLower;
      const most = canEndEarly ? Math.max(bounds.greatestUpper, 0) : bounds.greatestUpper;
      return bounds.lower(step, state, wanted) - margin + (horizon - 1 - step) * (least - most);
    }

    return {
      reward(step, state, chosen, executed, reward) {
        bounds.record(step, state, executed, reward);
        const wanted = policy[step * states + state];
        return chosen === wanted ? reward : strayReward(step, state, wanted);
      },
    };
  },
});
