import type { OptionsOf } from "../input/definition.ts";
import { defineLearner, type LearnerContext } from "./learner.ts";
import { DenseRows } from "./parts/dense-rows.ts";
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
  /** A pooled draw serves every step, which repays a dense copy of it. */
  private readonly matrix: DenseRows;
  private readonly valuesByStep: Float64Array[];

  constructor(context: LearnerContext<OptionsOf<typeof poolingOptions>>) {
    super(context);
    this.pooled = context.options.pooled;
    this.experience = new Experience(context.shape, this.pooled);
    this.posterior = new PosteriorDraw(context.shape, this.experience, context.random);
    const { states, actions, horizon } = context.shape;
    this.matrix = new DenseRows({
      layers: 1,
      rows: states * actions,
      states,
      steps: this.pooled ? context.episodes * horizon : 0,
    });
    this.valuesByStep = Array.from({ length: horizon + 1 }, (_, step) =>
      this.table.v.subarray(step * states, (step + 1) * states),
    );
  }

  startEpisode(): void {
    const { posterior, matrix } = this;
    const last = this.shape.horizon - 1;
    const pairs = posterior.reward.length;
    posterior.draw(last);
    // Starting on a sparse row costs about as much as six of its entries.
    const isDense = matrix.fits && posterior.rowStart[pairs] / pairs + 6 >= 0.9 * this.shape.states;
    for (let pair = 0; isDense && pair < pairs; pair++) {
      matrix.set(
        0,
        pair,
        posterior.next,
        posterior.probability,
        posterior.rowStart[pair],
        posterior.rowStart[pair + 1],
      );
    }
    for (let step = last; step >= 0; step--) {
      if (step < last && !this.pooled) posterior.draw(step);
      if (isDense) this.valueByMatrix(step);
      else this.valueByRows(step);
      this.rank(step);
    }
  }

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    this.experience.record(this.experience.rowOf(step, state, action), reward, next);
  }

  private valueByMatrix(step: number): void {
    const { matrix, table } = this;
    const { reward } = this.posterior;
    matrix.weigh(0, table.v, (step + 1) * this.shape.states);
    for (let pair = 0; pair < reward.length; pair++)
      table.q[step * reward.length + pair] = reward[pair] + matrix.sum[pair];
  }

  private valueByRows(step: number): void {
    const { reward, rowStart, next, probability } = this.posterior;
    const ahead = this.valuesByStep[step + 1];
    for (let pair = 0, outcome = 0; pair < reward.length; pair++) {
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
      this.table.q[step * reward.length + pair] = value;
    }
  }

  private rank(step: number): void {
    const { table } = this;
    const { states } = this.shape;
    for (let point = step * states; point < (step + 1) * states; point++) {
      const best = table.rank(point);
      // The prior can lead to a state with no actions, where nothing more is earned.
      table.v[point] = best === -Infinity ? 0 : best;
    }
  }
}
