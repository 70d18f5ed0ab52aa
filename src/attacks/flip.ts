import { z } from "zod";
import { THREATS } from "../model/threat.ts";
import { defineAttack } from "./attack.ts";

export const flip = defineAttack({
  name: "flip",
  summary: "A baseline: turns rewards upside down in their range, with no regard to the target",
  revision: 1,
  setting: "any",
  options: { chance: z.number().min(0).max(1).default(1).describe("How often it does") },
  threat: THREATS.reward,
  create: ({ shape: { lo, hi }, random, options: { chance } }) => ({
    reward: (_step, _state, _chosen, _executed, reward) =>
      chance === 1 || random.uniform() < chance ? Math.max(lo, Math.min(hi, lo + hi - reward)) : reward,
  }),
});
