import { z } from "zod";
import { END, type Shape } from "../../model/shape.ts";
import { Tally } from "./tally.ts";

export const poolingOptions = {
  pooled: z.boolean().default(false).describe("Share counts and means between steps"),
};

/** What has been seen of each action: the model that a model-based learner plans in. */
export class Experience {
  /** By row. */
  readonly visits: Float64Array;
  /** By row. */
  readonly rewardSum: Float64Array;
  /** By row: how often each next state followed. The rest of the visits ended the episode. */
  readonly successors: Tally;
  /** Points from one step to the next: 0 when steps are pooled. */
  readonly stepStride: number;
  private readonly actions: number;

  constructor({ states, actions, horizon }: Shape, pooled: boolean) {
    const rows = (pooled ? 1 : horizon) * states * actions;
    this.visits = new Float64Array(rows);
    this.rewardSum = new Float64Array(rows);
    this.successors = new Tally(rows);
    this.stepStride = pooled ? 0 : states;
    this.actions = actions;
  }

  rowOf(step: number, state: number, action: number): number {
    return (step * this.stepStride + state) * this.actions + action;
  }

  /** Returns whether `next` had never followed this row before. */
  record(row: number, reward: number, next: number): boolean {
    this.visits[row]++;
    this.rewardSum[row] += reward;
    return next !== END && this.successors.add(row, next);
  }
}
