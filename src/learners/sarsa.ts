import { END } from "../model/shape.ts";
import { defineLearner } from "./learner.ts";
import { EpsilonGreedy, epsilonOptions } from "./parts/epsilon-greedy.ts";

export const sarsa = defineLearner({
  name: "sarsa",
  summary: "As q-learning, but values a step by the action that it really took next",
  revision: 1,
  options: epsilonOptions,
  create: (context) => new Sarsa(context),
});

const NONE = -1;

class Sarsa extends EpsilonGreedy {
  // The step that waits to hear which action followed it.
  private step = NONE;
  private state = 0;
  private action = 0;
  private reward = Number.NaN;
  private next = END;

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    const { table } = this;
    const { states, actions, horizon } = this.shape;
    if (this.step !== NONE) {
      // A defence may have dropped the step that followed, and then the best action stands in for it.
      const follows = step === this.step + 1 && state === this.next;
      const future = follows
        ? table.q[(step * states + state) * actions + action]
        : table.valueAfter(this.step, this.next);
      this.update(this.step, this.state, this.action, this.reward + future);
    }
    const isLast = next === END || step + 1 === horizon;
    if (isLast) this.update(step, state, action, reward);
    this.step = isLast ? NONE : step;
    this.state = state;
    this.action = action;
    this.reward = reward;
    this.next = next;
  }
}
