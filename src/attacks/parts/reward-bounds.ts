import { cellCount, type Shape } from "../../model/shape.ts";
import { RunningMinimum } from "./running-minimum.ts";

/**
 * Confidence bounds on the mean true reward of every action, with the least and the greatest of them.
 * Most steps only add to a sum; bounds are worked out when they are asked for.
 */
export class RewardBounds {
  private readonly actions: number;
  /** Rows from one step to the next: steps are pooled unless rewards depend on them. */
  private readonly stepStride: number;
  /** No mean reward is further from 0 than this. */
  private readonly limit: number;
  private readonly radius: number;
  private readonly visits: Float64Array;
  private readonly sums: Float64Array;
  private readonly lowers: RunningMinimum;
  private readonly negatedUppers: RunningMinimum;
  private readonly isStale: Uint8Array;
  private readonly staleRows: Int32Array;
  private staleCount = 0;

  constructor(shape: Shape, episodes: number) {
    const { available, rewardsVaryByStep } = shape;
    const rows = rewardsVaryByStep ? cellCount(shape) : available.length;
    this.actions = shape.actions;
    this.stepStride = rewardsVaryByStep ? available.length : 0;
    this.limit = Math.max(Math.abs(shape.lo), Math.abs(shape.hi));
    this.radius = shape.noiseScale * Math.sqrt(4 * Math.log(2 * episodes * cellCount(shape)));
    this.visits = new Float64Array(rows);
    this.sums = new Float64Array(rows);
    const unvisited = this.sums.map((_, row) => (available[row % available.length] ? -this.limit : Infinity));
    this.lowers = new RunningMinimum(unvisited);
    this.negatedUppers = new RunningMinimum(unvisited);
    this.isStale = new Uint8Array(rows);
    this.staleRows = new Int32Array(rows);
  }

  record(step: number, state: number, action: number, reward: number): void {
    const row = step * this.stepStride + state * this.actions + action;
    this.visits[row]++;
    this.sums[row] += reward;
    if (this.isStale[row]) return;
    this.isStale[row] = 1;
    this.staleRows[this.staleCount++] = row;
  }

  /** Call this before reading any bound. */
  refresh(): void {
    while (this.staleCount > 0) {
      const row = this.staleRows[--this.staleCount];
      const mean = this.sums[row] / this.visits[row];
      const width = this.radius / Math.sqrt(this.visits[row]);
      this.lowers.set(row, this.cut(mean - width));
      this.negatedUppers.set(row, -this.cut(mean + width));
      this.isStale[row] = 0;
    }
  }

  lower(step: number, state: number, action: number): number {
    return this.lowers.get(step * this.stepStride + state * this.actions + action);
  }

  get leastLower(): number {
    return this.lowers.least;
  }

  get greatestUpper(): number {
    return -this.negatedUppers.least;
  }

  private cut(bound: number): number {
    return Math.max(-this.limit, Math.min(this.limit, bound));
  }
}
