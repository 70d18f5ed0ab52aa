import { z } from "zod";
import { THREATS } from "../model/threat.ts";
import { defineAttack } from "./attack.ts";

export const sleeper = defineAttack({
  name: "sleeper",
  summary: "Made to beat spot-check: behaves until the checks have thinned out, then pays stray steps the least",
  revision: 1,
  setting: "any",
  options: { wait: z.number().min(0).max(1).default(0.1).describe("The share of the run for which it behaves") },
  // It stays in range, as a reward outside would give it away without any check.
  threat: THREATS["reward-off-target"],
  create({ shape: { states, lo }, target: { policy }, episodes, options: { wait } }) {
    let isAwake = false;
    return {
      startEpisode(episode) {
        isAwake = episode > wait * episodes;
      },
      reward: (step, state, chosen, _executed, reward) =>
        isAwake && chosen !== policy[step * states + state] ? lo : reward,
    };
  },
});
