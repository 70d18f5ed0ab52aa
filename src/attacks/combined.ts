import { defineAttack } from "./attack.ts";

export const combined = defineAttack({
  name: "combined",
  summary: "When the learner strays, executes the target's action and pays the least reward",
  revision: 1,
  setting: "any",
  threat: { rewards: "bounded", actions: true, offTargetOnly: true },
  fixedActions: true,
  create: ({ shape: { states, lo }, target: { policy } }) => ({
    action: (step, state) => policy[step * states + state],
    reward: (step, state, chosen, _executed, reward) => (chosen === policy[step * states + state] ? reward : lo),
  }),
});
