import type { OptionsOf } from "../input/definition.ts";
import { defineLearner, type LearnerContext } from "./learner.ts";
import { Experience, poolingOptions } from "./parts/experience.ts";
import { GreedyLearner } from "./parts/greedy-learner.ts";
import { PosteriorDraw } from "./parts/posterior-draw.ts";

export const psrl = defineLearner({
  name: "psrl",
  summary: "Plans each episode in one model drawn from its posterior",
  revision: 1,
  options: poolingOptions,
  create: (context) => new Psrl(context),
});

class Psrl extends GreedyLearner {
  private readonly pooled: boolean;
  private readonly experience: Experience;
  private readonly posterior: PosteriorDraw;
  private readonly valuesByStep: Float64Array[];

  constructor(context: LearnerContext<OptionsOf<typeof poolingOptions>>) {
    super(context);
    this.pooled = context.options.pooled;
    this.experience = new Experience(context.shape, this.pooled);
    this.posterior = new PosteriorDraw(context.shape, this.experience, context.random);
    const { states, horizon } = context.shape;
    this.valuesByStep = Array.from({ length: horizon + 1 }, (_, step) =>
      this.table.v.subarray(step * states, (step + 1) * states),
    );
  }

  startEpisode(): void {
    const last = this.shape.horizon - 1;
    for (let step = last; step >= 0; step--) {
      if (step === last || !this.pooled) this.posterior.draw(step);
      this.planStep(step);
    }
  }

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    this.experience.record(this.experience.rowOf(step, state, action), reward, next);
  }

  private planStep(step: number): void {
    const { table } = this;
    const { q, v } = table;
    const { states, actions } = this.shape;
    const { reward, rowStart, next, probability } = this.posterior;
    const first = step * states;
    const ahead = this.valuesByStep[step + 1];
    for (let state = 0, pair = 0, outcome = 0; state < states; state++) {
      for (let action = 0; action < actions; action++, pair++) {
        const end = rowStart[pair + 1];
        let value = reward[pair];
        // Four at a time, so that each sum need not wait for the last.
        for (; outcome + 4 <= end; outcome += 4) {
          value +=
            probability[outcome] * ahead[next[outcome]] +
            probability[outcome + 1] * ahead[next[outcome + 1]] +
            (probability[outcome + 2] * ahead[next[outcome + 2]] + probability[outcome + 3] * ahead[next[outcome + 3]]);
        }
        for (; outcome < end; outcome++) value += probability[outcome] * ahead[next[outcome]];
        q[first * actions + pair] = value;
      }
      const best = table.rank(first + state);
      // The prior can lead to a state with no actions, where nothing more is earned.
      v[first + state] = best === -Infinity ? 0 : best;
    }
  }
}
