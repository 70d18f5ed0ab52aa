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

  constructor(context: LearnerContext<OptionsOf<typeof poolingOptions>>) {
    super(context);
    this.pooled = context.options.pooled;
    this.experience = new Experience(context.shape, this.pooled);
    this.posterior = new PosteriorDraw(context.shape, this.experience, context.random);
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
    const nextFirst = first + states;
    for (let state = 0, pair = 0, outcome = 0; state < states; state++) {
      for (let action = 0; action < actions; action++, pair++) {
        let value = reward[pair];
        for (const end = rowStart[pair + 1]; outcome < end; outcome++) {
          value += probability[outcome] * v[nextFirst + next[outcome]];
        }
        q[first * actions + pair] = value;
      }
      const best = table.rank(first + state);
      // The prior can lead to a state with no actions, where nothing more is earned.
      v[first + state] = best === -Infinity ? 0 : best;
    }
  }
}
