import { z } from "zod";
import { THREATS } from "../model/threat.ts";
import { defineAttack } from "./attack.ts";

export const lift = defineAttack({
  name: "lift",
  summary: "As combined, and also raises the target's rewards, so that it works where rewards are sparse",
  revision: 1,
  setting: "any",
  options: {
    lambda: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .describe("How far an on-target reward is moved towards the greatest (episodes^−¼)"),
  },
  threat: THREATS.both,
  fixedActions: true,
  create: ({ shape: { states, lo, hi }, target: { policy }, episodes, options: { lambda = episodes ** -0.25 } }) => ({
    action: (step, state) => policy[step * states + state],
    reward: (step, state, chosen, _executed, reward) =>
      chosen === policy[step * states + state] ? Math.min(hi, reward + lambda * (hi - reward)) : lo,
  }),
});
