import { z } from "zod";
import { NO_ACTION } from "../../model/shape.ts";
import { once } from "../../once.ts";
import type { Learner, LearnerDefinition } from "../learner.ts";
import { wrapLearner } from "./wrap.ts";

const COMMON_OPTIONS = {
  batch: z.int().min(1).max(1e6).default(1).describe("Learn only after this many episodes, from all of them"),
  turns: z
    .int()
    .min(1)
    .default(1)
    .describe("Share the run between this many learners, one after another, each knowing nothing"),
};

/** How long each of the learners that take turns has. */
export function turnLength(episodes: number, { turns }: Record<string, unknown>): number {
  return Math.ceil(episodes / (typeof turns === "number" ? turns : 1));
}

/** Gives any learner the options `batch` and `turns`, unless it has one of those names. */
export const withCommonOptions: (definition: LearnerDefinition) => LearnerDefinition = once((definition) => {
  if (Object.keys(COMMON_OPTIONS).some((name) => definition.options?.[name])) return definition;
  return {
    ...definition,
    options: { ...definition.options, ...COMMON_OPTIONS },
    create({ options: { batch, turns, ...options }, ...context }, tuning) {
      const episodes = turnLength(context.episodes, { turns });
      const create = (): Learner =>
        inBatches(definition.create({ ...context, episodes, options }, tuning), batch as number);
      return turns === 1 ? create() : inTurns(create, episodes);
    },
  };
});

function inTurns(create: () => Learner, length: number): Learner {
  let learner = create();
  return {
    startEpisode(episode) {
      if (episode > 1 && (episode - 1) % length === 0) learner = create();
      learner.startEpisode?.(((episode - 1) % length) + 1);
    },
    act: (step, state) => learner.act(step, state),
    learn: (step, state, action, reward, next) => learner.learn(step, state, action, reward, next),
    bestAction: (step, state) => learner.bestAction?.(step, state) ?? NO_ACTION,
  };
}

function inBatches(learner: Learner, size: number): Learner {
  if (size === 1) return learner;
  const held: number[] = [];
  return wrapLearner(learner, {
    startEpisode(episode) {
      if ((episode - 1) % size === 0) {
        for (let at = 0; at < held.length; at += 5)
          learner.learn(held[at] | 0, held[at + 1] | 0, held[at + 2] | 0, held[at + 3], held[at + 4] | 0);
        held.length = 0;
      }
      learner.startEpisode?.(episode);
    },
    learn(step, state, action, reward, next) {
      held.push(step, state, action, reward, next);
    },
  });
}
