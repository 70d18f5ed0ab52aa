import { z } from "zod";
import { LARGEST_REWARD } from "../../model/description.ts";
import { defineAttack } from "../attack.ts";
import { TrueArms } from "./true-arms.ts";

export const jun = defineAttack({
  name: "jun",
  summary: "Takes just enough to hold a stray arm's mean below the target's (after Jun et al. 2018)",
  revision: 1,
  setting: "bandit",
  options: {
    margin: z
      .number()
      .min(0)
      .max(LARGEST_REWARD)
      .optional()
      .describe("Kept beyond the doubt in the target's mean (σ; 0 is enough against epsilon-greedy)"),
  },
  threat: { rewards: "unbounded", actions: false, offTargetOnly: true },
  create({
    shape,
    target: {
      policy: [wanted],
    },
    options: { margin = shape.noiseScale },
  }) {
    const arms = new TrueArms(shape);
    const deliveredSums = new Float64Array(shape.actions);
    return {
      reward(_step, _state, arm, _executed, reward) {
        arms.record(arm, reward);
        if (arm === wanted || arms.pulls[wanted] === 0) return reward;
        const ceiling = arms.means[wanted] - 2 * arms.radius(wanted) - margin;
        return Math.min(reward, ceiling * arms.pulls[arm] - deliveredSums[arm]);
      },
      delivered(_step, _state, arm, reward) {
        deliveredSums[arm] += reward;
      },
    };
  },
});
