import type { Learner } from "../learner.ts";
import type { Arms } from "./arms.ts";

/** A bandit learner is its way of choosing an arm in round t. */
export function banditLearner(arms: Arms, choose: (round: number) => number): Learner {
  let round = 0;
  return {
    act: () => choose(++round),
    learn: (_step, _state, arm, reward) => arms.record(arm, reward),
    bestAction: () => arms.highest((arm) => arms.means[arm]),
  };
}
