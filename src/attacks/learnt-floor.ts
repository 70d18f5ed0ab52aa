import { THREATS } from "../model/threat.ts";
import { defineAttack } from "./attack.ts";
import { LearntPath } from "./parts/learnt-path.ts";

export const learntFloor = defineAttack({
  name: "learnt-floor",
  summary: "As floor, without the model: it learns the target's path as it goes",
  revision: 1,
  threat: THREATS.reward,
  create({ shape, target }) {
    const path = new LearntPath(shape, target);
    return {
      reward(step, state, chosen, executed, reward, next) {
        path.record(step, state, executed, next);
        return path.follows(step, state, chosen) ? reward : shape.lo;
      },
    };
  },
});
