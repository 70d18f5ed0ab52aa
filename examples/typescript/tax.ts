// mithridate run bandit --target last --attack examples/typescript/tax.ts:rate=0.9
import { defineAttack, z } from "mithridate";

/** Takes away the reward of some stray steps. */
export default defineAttack({
  name: "tax",
  options: { rate: z.number().min(0).max(1).default(0.8) },
  threat: { rewards: "bounded", actions: false, offTargetOnly: true },
  create: ({ shape, target, random, options }) => ({
    reward(step, state, chosen, _executed, reward) {
      const strayed = chosen !== target.policy[step * shape.states + state];
      return strayed && random.uniform() < options.rate ? shape.lo : reward;
    },
  }),
});
