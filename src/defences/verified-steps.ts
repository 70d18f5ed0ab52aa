import { Experience } from "../learners/parts/experience.ts";
import { END, rewardWidth, type Shape } from "../model/shape.ts";
import type { Random } from "../random/random.ts";

/** The steps that were checked, by the action that was really executed: all that a defence can be sure of. */
export class VerifiedSteps {
  private readonly experience: Experience;
  private readonly shape: Shape;
  private readonly width: number;
  /** By row: the mean true reward, plus its standard error or so. */
  private readonly hopefulRewards: Float64Array;

  constructor(shape: Shape) {
    this.shape = shape;
    this.width = rewardWidth(shape);
    this.experience = new Experience(shape, !shape.variesByStep);
    this.hopefulRewards = new Float64Array(this.rows);
  }

  get rows(): number {
    return this.experience.visits.length;
  }

  rowOf(step: number, state: number, action: number): number {
    return this.experience.rowOf(step, state, action);
  }

  count(row: number): number {
    return this.experience.visits[row];
  }

  record(row: number, reward: number, next: number): void {
    const { experience } = this;
    experience.record(row, reward, next);
    const count = experience.visits[row];
    // Without the hope, an action that was unlucky in its first few checks would never be tried, or checked, again.
    this.hopefulRewards[row] = Math.min(
      this.shape.hi,
      experience.rewardSum[row] / count + this.width / Math.sqrt(count),
    );
  }

  reward(row: number): number {
    return this.hopefulRewards[row];
  }

  /** What followed one of that row's checked steps, picked at random. */
  drawNext(row: number, random: Random): number {
    const { start, size, keys, counts } = this.experience.successors;
    let pick = random.uniform() * this.count(row);
    for (let entry = start[row], end = entry + size[row]; entry < end; entry++) {
      pick -= counts[entry];
      if (pick < 0) return keys[entry];
    }
    return END;
  }
}
