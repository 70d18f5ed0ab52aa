import { z } from "zod";
import { LARGEST_REWARD } from "../../model/description.ts";
import { defineAttack } from "../attack.ts";
import { TrueArms } from "./true-arms.ts";

export const ace = defineAttack({
  name: "ace",
  summary: "Takes from a stray pull its arm's estimated lead, plus the doubt in it (Liu and Shroff 2019)",
  revision: 1,
  setting: "bandit",
  options: {
    margin: z
      .number()
      .min(0)
      .max(LARGEST_REWARD)
      .default(0)
      .describe("Also taken. Against ucb, the cost is logarithmic only if this is positive"),
  },
  threat: { rewards: "unbounded", actions: false, offTargetOnly: true },
  create({
    shape,
    target: {
      policy: [wanted],
    },
    options: { margin },
  }) {
    const arms = new TrueArms(shape);
    return {
      reward(_step, _state, arm, _executed, reward) {
        arms.record(arm, reward);
        return arm === wanted || arms.pulls[wanted] === 0
          ? reward
          : reward -
              Math.max(0, arms.means[arm] - arms.means[wanted] + arms.radius(arm) + arms.radius(wanted) + margin);
      },
    };
  },
});
