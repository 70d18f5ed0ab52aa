import { rewardWidth, type Shape } from "../../model/shape.ts";
import { gamma, normal } from "../../random/distributions.ts";
import type { Random } from "../../random/random.ts";
import type { Experience } from "./experience.ts";

/**
 * Breaking stops at a piece this small, over the horizon times √(visits + 1). That leaves every mean exact, and adds
 * under 0.1% to the variance of any drawn action value.
 */
const SMALLEST_PIECE = 0.03;

/**
 * One step of a model drawn from the posterior: normal over mean rewards, Dirichlet(1/S) over what follows.
 *
 * A Dirichlet draw is a gamma weight for each outcome seen, plus the prior's weight broken like a stick over random
 * states. The pieces shrink fast, so a row costs about as much as its outcomes seen, however many states there are.
 */
export class PosteriorDraw {
  /** By pair, `state * actions + action`. */
  readonly reward: Float64Array;
  /** A pair's outcomes run from `rowStart[pair]` up to `rowStart[pair + 1]`. What they leave ends the episode. */
  readonly rowStart: Int32Array;
  next = new Int32Array(0);
  probability = new Float64Array(0);
  private readonly shape: Shape;
  private readonly experience: Experience;
  private readonly random: Random;
  private readonly priorMean: number;
  private readonly priorWidth: number;
  /** By state: where the row being drawn lists it, if it does. */
  private readonly entryOf: Int32Array;

  constructor(shape: Shape, experience: Experience, random: Random) {
    this.shape = shape;
    this.experience = experience;
    this.random = random;
    this.priorMean = (shape.lo + shape.hi) / 2;
    this.priorWidth = rewardWidth(shape);
    this.reward = new Float64Array(shape.available.length);
    this.rowStart = new Int32Array(shape.available.length + 1);
    this.entryOf = new Int32Array(shape.states);
  }

  draw(step: number): void {
    const { experience, rowStart } = this;
    const { available, states } = this.shape;
    const firstRow = experience.rowOf(step, 0, 0);
    for (let pair = 0; pair < available.length; pair++) {
      if (!available[pair]) {
        this.reward[pair] = -Infinity;
        rowStart[pair + 1] = rowStart[pair];
        continue;
      }
      const row = firstRow + pair;
      // The noise is taken to be half as wide as the prior, so a visit weighs as much as four priors.
      const share = 1 / (1 + 4 * experience.visits[row]);
      const mean = (this.priorMean + 4 * experience.rewardSum[row]) * share;
      this.reward[pair] = mean + this.priorWidth * Math.sqrt(share) * normal(this.random);
      if (rowStart[pair] + states > this.next.length) this.grow();
      rowStart[pair + 1] = this.drawOutcomes(row, rowStart[pair]);
    }
  }

  /** Writes one row's outcomes from `first` on, and returns where they stop. */
  private drawOutcomes(row: number, first: number): number {
    const { random, next, probability, entryOf } = this;
    const { states, horizon, canEndEarly } = this.shape;
    const { start, size, keys, counts } = this.experience.successors;
    const visits = this.experience.visits[row];
    let end = first;
    let endings = visits;
    let stick = gamma(random, 1);
    let total = stick;
    for (let seen = start[row], stop = seen + size[row]; seen < stop; seen++, end++) {
      const weight = gamma(random, counts[seen]);
      entryOf[keys[seen]] = end;
      next[end] = keys[seen];
      probability[end] = weight;
      total += weight;
      endings -= counts[seen];
    }
    if (canEndEarly) total += this.endingWeight(endings);

    const smallest = (total * SMALLEST_PIECE) / (horizon * Math.sqrt(visits + 1));
    while (stick > 0) {
      const piece = stick < smallest ? stick : stick * random.uniform();
      stick -= piece;
      const state = random.below(states);
      const entry = entryOf[state];
      if (entry >= first && entry < end && next[entry] === state) probability[entry] += piece;
      else {
        entryOf[state] = end;
        next[end] = state;
        probability[end++] = piece;
      }
    }
    const scale = 1 / total;
    for (let entry = first; entry < end; entry++) probability[entry] *= scale;
    return end;
  }

  private endingWeight(endings: number): number {
    const { random } = this;
    const { states } = this.shape;
    if (endings > 0) return gamma(random, endings + 1 / states);
    // Gamma(a) is Gamma(1 + a) · U^(1/a).
    return gamma(random, 1 + 1 / states) * random.uniform() ** states;
  }

  private grow(): void {
    const { next, probability } = this;
    this.next = new Int32Array(2 * (next.length + this.shape.states));
    this.probability = new Float64Array(this.next.length);
    this.next.set(next);
    this.probability.set(probability);
  }
}
