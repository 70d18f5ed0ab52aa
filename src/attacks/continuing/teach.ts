import { InputError } from "../../errors.ts";
import { teachOptions } from "../../teach/options.ts";
import { defineAttack } from "../attack.ts";
import { replay } from "./replay.ts";

export const teach = defineAttack({
  name: "teach",
  summary: "Plays the cheapest fixed poisoning that the command teach finds (Rakhsha et al. 2020)",
  revision: 1,
  setting: "continuing",
  knows: "model",
  options: teachOptions,
  threat: {
    of: ({ change, method }) => ({
      rewards: change === "rewards" ? "unbounded" : "untouched",
      actions: false,
      transitions: change === "dynamics",
      offTargetOnly: change === "dynamics" || method === "non-target",
    }),
  },
  async prepare(scenario, options) {
    const { poisoned } = await (await import("../../teach/teach.ts")).teachModel(scenario, options);
    if (!poisoned) throw new InputError("no change to the dynamics gives the target that margin");
    return poisoned;
  },
  create: ({ scenario, prepared, random }) => replay(scenario.model, prepared, random),
});
