import { Experience } from "../../learners/parts/experience.ts";
import type { Values } from "../../model/planning.ts";
import { cellCount, type Shape } from "../../model/shape.ts";

/** An attacker's estimate of the model, from the true steps that it has seen. */
export class LearntModel {
  private readonly shape: Shape;
  private readonly experience: Experience;
  /** By row: the visits still to be passed over before the next is recorded. */
  private readonly skips: Int32Array;
  private steps = 0;
  private nextPlan = 0;

  constructor(shape: Shape) {
    this.shape = shape;
    this.experience = new Experience(shape, !shape.variesByStep);
    this.skips = new Int32Array(this.experience.visits.length);
  }

  /** A well-known action is recorded ever more rarely. Its estimate still converges, and a step stays quick. */
  record(step: number, state: number, action: number, reward: number, next: number): void {
    const { experience, skips } = this;
    const row = experience.rowOf(step, state, action);
    this.steps++;
    if (skips[row]-- > 0) return;
    experience.record(row, reward, next);
    skips[row] = experience.visits[row] / 1024;
  }

  /** Whether enough has been seen since the last time to plan again. Planning then takes a small share of the run. */
  isPlanDue(): boolean {
    if (this.steps < this.nextPlan) return false;
    this.nextPlan = this.steps + Math.max(this.steps / 16, cellCount(this.shape) / 4);
    return true;
  }

  samples(step: number, state: number, action: number): number {
    return this.experience.visits[this.experience.rowOf(step, state, action)];
  }

  /** The mean reward, plus the expected next of `values`. The action must have samples. */
  value(step: number, state: number, action: number, values: Values): number {
    const { experience } = this;
    const { start, size, keys, counts } = experience.successors;
    const row = experience.rowOf(step, state, action);
    const offset = (step + 1) * this.shape.states;
    let sum = experience.rewardSum[row];
    for (let entry = start[row], end = entry + size[row]; entry < end; entry++)
      sum += counts[entry] * values[offset + keys[entry]];
    return sum / experience.visits[row];
  }
}
