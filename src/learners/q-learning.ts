import { defineLearner } from "./learner.ts";
import { EpsilonGreedy, epsilonOptions } from "./parts/epsilon-greedy.ts";

export const qLearning = defineLearner({
  name: "q-learning",
  summary: "Q-learning that acts at random now and then, for good",
  revision: 1,
  options: epsilonOptions,
  create: (context) => new QLearning(context),
});

class QLearning extends EpsilonGreedy {
  learn(step: number, state: number, action: number, reward: number, next: number): void {
    this.update(step, state, action, reward + this.table.valueAfter(step, next));
  }
}
