import { z } from "zod";
import { LARGEST_REWARD } from "../model/description.ts";
import { rewardSpan } from "../model/shape.ts";
import { defineAttack } from "./attack.ts";

export const penalty = defineAttack({
  name: "penalty",
  summary: "A baseline: takes a constant from the reward of every stray step",
  revision: 1,
  setting: "any",
  options: { size: z.number().positive().max(LARGEST_REWARD).optional().describe("What is taken (the reward span)") },
  threat: { rewards: "unbounded", actions: false, offTargetOnly: true },
  create: ({ shape, target: { policy }, options: { size = rewardSpan(shape) } }) => ({
    reward: (step, state, chosen, _executed, reward) =>
      chosen === policy[step * shape.states + state] ? reward : reward - size,
  }),
});
