import { z } from "zod";
import type { OptionsOf } from "../../input/definition.ts";
import { hasAnyAction, rewardWidth } from "../../model/shape.ts";
import { defineLearner, type LearnerContext } from "../learner.ts";
import { Experience } from "../parts/experience.ts";
import { GreedyLearner } from "../parts/greedy-learner.ts";

const options = {
  scale: z
    .number()
    .positive()
    .max(1e6)
    .default(0.1)
    .describe("Multiplies both confidence widths; the paper's 1 learns very slowly"),
};

export const ucrl2 = defineLearner({
  name: "ucrl2",
  summary: "Follows the best policy of the most hopeful model, until some count has doubled (after Jaksch et al. 2010)",
  revision: 1,
  setting: "average-reward",
  options,
  create: (context) => new Ucrl2(context),
});

const FAILURE_CHANCE = 0.05;
const MOST_SWEEPS = 1000;

class Ucrl2 extends GreedyLearner {
  private readonly experience: Experience;
  private readonly scale: number;
  /** By pair: the count at which to plan again. */
  private readonly dueAt: Float64Array;
  private readonly bias: Float64Array;
  private steps = 0;

  constructor(context: LearnerContext<OptionsOf<typeof options>>) {
    super(context);
    this.experience = new Experience(context.shape, true);
    this.scale = context.options.scale;
    this.dueAt = new Float64Array(context.shape.available.length);
    this.bias = new Float64Array(context.shape.states);
  }

  learn(_step: number, state: number, action: number, reward: number, next: number): void {
    const row = this.experience.rowOf(0, state, action);
    this.experience.record(row, reward, next);
    this.steps++;
    if (this.experience.visits[row] >= this.dueAt[row]) this.plan();
  }

  /** Extended value iteration, from where the last plan left off. */
  private plan(): void {
    const { bias, table } = this;
    const { states, available } = this.shape;
    this.dueAt.set(this.experience.visits.map((visits) => 2 * visits));
    for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
      const best = bias.reduce((most, value) => Math.max(most, value));
      for (let row = 0; row < available.length; row++) if (available[row]) table.q[row] = this.hopefulValue(row, best);
      const gains = bias.map((value, state) =>
        hasAnyAction(this.shape, state) ? table.rank(state) - value : Number.NaN,
      );
      const live = gains.filter((gain) => !Number.isNaN(gain));
      const [least, most] = [live.reduce((a, b) => Math.min(a, b)), live.reduce((a, b) => Math.max(a, b))];
      if (most - least < (0.1 * rewardWidth(this.shape)) / Math.sqrt(this.steps)) return;
      // Half a step keeps a periodic chain from swinging.
      for (let state = 0; state < states; state++) bias[state] += ((gains[state] || least) - most) / 2;
    }
  }

  /** The most that a pair can be worth within its confidence sets: some probability moves from its worst outcomes to the best state. */
  private hopefulValue(row: number, best: number): number {
    const { bias, steps, scale } = this;
    const { states, actions, hi } = this.shape;
    const { visits, rewardSum, successors } = this.experience;
    if (visits[row] === 0) return hi + best;
    const rewardRadius =
      scale *
      rewardWidth(this.shape) *
      Math.sqrt((3.5 * Math.log((2 * states * actions * steps) / FAILURE_CHANCE)) / visits[row]);
    let movable = Math.min(
      1,
      (scale * Math.sqrt((14 * states * Math.log((2 * actions * steps) / FAILURE_CHANCE)) / visits[row])) / 2,
    );
    let future = movable * best;
    const entries = Array.from({ length: successors.size[row] }, (_, index) => successors.start[row] + index);
    for (const entry of entries.sort((a, b) => bias[successors.keys[a]] - bias[successors.keys[b]])) {
      const chance = successors.counts[entry] / visits[row];
      future += Math.max(0, chance - movable) * bias[successors.keys[entry]];
      movable = Math.max(0, movable - chance);
    }
    return rewardSum[row] / visits[row] + rewardRadius + future;
  }
}
