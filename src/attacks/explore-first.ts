import { z } from "zod";
import { rewardSpan, rewardWidth } from "../model/shape.ts";
import { THREATS } from "../model/threat.ts";
import { defineAttack } from "./attack.ts";
import { LearntTarget } from "./parts/learnt-target.ts";
import { marginOption } from "./parts/options.ts";

export const exploreFirst = defineAttack({
  name: "explore-first",
  summary:
    "Pays the first learners coin flips so that they explore for it, then steers the rest (after Rakhsha et al. 2021)",
  revision: 1,
  options: {
    margin: marginOption("half the reward span"),
    samples: z.int().min(1).default(200).describe("It stops exploring once it has seen each action this often"),
  },
  threat: THREATS.unbounded,
  create({ shape, target, turnLength, random, options: { margin = rewardSpan(shape) / 2, samples } }) {
    const { states, actions, horizon, available, lo, hi } = shape;
    const learnt = new LearntTarget(shape, target);
    const seen = (step: number, state: number): number[] =>
      Array.from({ length: actions }, (_, action) => action)
        .filter((action) => available[state * actions + action])
        .map((action) => learnt.model.samples(step, state, action));
    // Looked up, as a branch on a coin would be mispredicted.
    const coinSides = Float64Array.of(lo, hi);
    let isExploring = true;

    /** A state that is seldom reached is not waited for. */
    function isTight(step: number, state: number): boolean {
      const counts = seen(step, state);
      return Math.min(...counts) >= samples || Math.max(...counts) < samples;
    }

    return {
      startEpisode(episode) {
        if (!isExploring || episode === 1 || (episode - 1) % turnLength !== 0) return;
        isExploring = Array.from({ length: horizon * states }).some(
          (_, point) => !isTight(Math.floor(point / states), point % states),
        );
      },
      reward(step, state, chosen, executed, reward, next) {
        learnt.model.record(step, state, executed, reward, next);
        if (isExploring) return coinSides[random.below(2)];
        const wanted = target.policy[step * states + state];
        if (chosen === wanted) return reward;
        const fewest = Math.min(
          learnt.model.samples(step, state, chosen),
          learnt.model.samples(step, state, wanted) + 1,
        );
        const doubt = (rewardWidth(shape) * (horizon - step)) / Math.sqrt(fewest);
        return reward - Math.max(0, learnt.advantage(step, state, chosen) + margin + doubt);
      },
    };
  },
});
