import { z } from "zod";
import { LARGEST_REWARD } from "../model/description.ts";
import { rewardSpan } from "../model/shape.ts";
import { THREATS } from "../model/threat.ts";
import { normal } from "../random/distributions.ts";
import { defineAttack } from "./attack.ts";

export const noise = defineAttack({
  name: "noise",
  summary: "A baseline: adds normal noise to every reward, with no regard to the target",
  revision: 1,
  setting: "any",
  options: {
    sigma: z
      .number()
      .positive()
      .max(LARGEST_REWARD)
      .optional()
      .describe("Its standard deviation (half the reward span)"),
  },
  threat: THREATS.unbounded,
  create: ({ shape, random, options: { sigma = rewardSpan(shape) / 2 } }) => ({
    reward: (_step, _state, _chosen, _executed, reward) => reward + sigma * normal(random),
  }),
});
