import type { Learner } from "../learner.ts";

/** A learner that does as `inner` does, except for the methods given. */
export function wrapLearner(inner: Learner, changes: Partial<Learner>): Learner {
  return {
    startEpisode: changes.startEpisode ?? ((episode) => inner.startEpisode?.(episode)),
    act: changes.act ?? ((step, state) => inner.act(step, state)),
    learn: changes.learn ?? ((step, state, action, reward, next) => inner.learn(step, state, action, reward, next)),
    bestAction: inner.bestAction?.bind(inner),
  };
}
