import { wrapLearner } from "../learners/parts/wrap.ts";
import { defineDefence } from "./defence.ts";

export const clip = defineDefence({
  name: "clip",
  summary: "Cuts rewards to their range, which leaves an attacker only bounded ones",
  revision: 1,
  passive: true,
  create({ shape: { lo, hi }, createLearner }) {
    const learner = createLearner();
    return wrapLearner(learner, {
      learn: (step, state, action, reward, next) =>
        learner.learn(step, state, action, Math.max(lo, Math.min(hi, reward)), next),
    });
  },
});
