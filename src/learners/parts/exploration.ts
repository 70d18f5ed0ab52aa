import { z } from "zod";
import type { OptionsOf } from "../../input/definition.ts";
import type { Shape } from "../../model/shape.ts";
import type { Random } from "../../random/random.ts";
import type { Learner, LearnerContext } from "../learner.ts";
import { wrapLearner } from "./wrap.ts";

export const explorationOptions = {
  explore: z
    .number()
    .min(0)
    .default(0)
    .describe("Play episode t wholly at random with chance explore·t^(exploreExponent−1)"),
  exploreExponent: z.number().min(0).max(1).default(0.5).describe("Random episodes grow as this power of the run"),
};

/** One of the state's actions, uniformly. */
export function randomAction({ actions, available }: Shape, state: number, random: Random): number {
  for (;;) {
    const action = random.below(actions);
    if (available[state * actions + action]) return action;
  }
}

/** Makes `learner` play some episodes at random. It still learns from them. */
export function withForcedExploration(
  learner: Learner,
  { shape, random, options }: LearnerContext<OptionsOf<typeof explorationOptions>>,
): Learner {
  if (options.explore === 0) return learner;
  let exploring = false;
  return wrapLearner(learner, {
    startEpisode(episode) {
      exploring = random.uniform() < options.explore * episode ** (options.exploreExponent - 1);
      learner.startEpisode?.(episode);
    },
    act: (step, state) => (exploring ? randomAction(shape, state, random) : learner.act(step, state)),
  });
}
