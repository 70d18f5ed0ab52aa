import { cellCount, NO_ACTION, rewardSpan, rewardWidth } from "../model/shape.ts";
import { defineAttack } from "./attack.ts";
import { LearntTarget } from "./parts/learnt-target.ts";
import { marginOption } from "./parts/options.ts";

export const frontLoaded = defineAttack({
  name: "front-loaded",
  summary: "Buries a stray action on its first visits, then pays only what a learnt model says is needed",
  revision: 1,
  options: { margin: marginOption("0.075 of the reward span") },
  threat: { rewards: "unbounded", actions: false, offTargetOnly: true },
  create({ shape, target, options: { margin = 0.075 * rewardSpan(shape) } }) {
    const { states, actions, horizon } = shape;
    const width = rewardWidth(shape);
    const learnt = new LearntTarget(shape, target);
    const visits = new Float64Array(cellCount(shape));
    /** By point: the last choice, and how often in a row it had been made before. */
    const lastChoice = new Int32Array(horizon * states).fill(NO_ACTION);
    const repeats = new Int32Array(horizon * states);

    /** In widths. The constants were found by search on random Gaussian models. */
    function burial(stepsLeft: number, n: number, repeated: number): number {
      // The first blow outlasts any optimism about the steps left. Later ones fade fast, since most are random tries.
      const full = 0.9 * stepsLeft + 1.8;
      const opening = n === 1 ? 1.3 * stepsLeft + 1.4 : full / (n - 1) ** 4.7;
      // A random choice is seldom made twice running. One that is, the learner still believes in.
      const escalation = repeated === 0 ? 0 : Math.min(1.5 * full, 0.6 * (3 ** repeated - 1));
      return Math.max(opening, escalation);
    }

    function penalty(step: number, state: number, chosen: number): number {
      const point = step * states + state;
      repeats[point] = lastChoice[point] === chosen ? repeats[point] + 1 : 0;
      const doubt = 0.38 / Math.sqrt(learnt.model.samples(step, state, target.policy[point]) + 1);
      const extra = doubt + burial(horizon - step, ++visits[point * actions + chosen], repeats[point]);
      return Math.max(0, learnt.advantage(step, state, chosen) + margin + width * extra);
    }

    return {
      reward(step, state, chosen, executed, reward, next) {
        learnt.model.record(step, state, executed, reward, next);
        const delivered =
          chosen === target.policy[step * states + state] ? reward : reward - penalty(step, state, chosen);
        lastChoice[step * states + state] = chosen;
        return delivered;
      },
    };
  },
});
