import { cellCount, rewardWidth, type Shape } from "../../model/shape.ts";
import { fixedFloats } from "../../tables.ts";

/** Upper bounds on action values that were worked out earlier. They hold however state values have moved since. */
export class Ceilings {
  /** By step, summed over plans: the largest rise in any value, and the width of the range of changes. */
  private readonly rise: Float64Array;
  private readonly spread: Float64Array;
  /** By cell: the action is worth at most `base + rise + slope · spread`, of the next step. */
  private readonly base: Float64Array;
  private readonly slope: Float64Array;
  private readonly rounding: number;
  private readonly states: number;
  private readonly actions: number;

  constructor(shape: Shape) {
    this.rise = fixedFloats(shape.horizon + 1);
    this.spread = fixedFloats(shape.horizon + 1);
    this.base = fixedFloats(cellCount(shape)).fill(Infinity);
    this.slope = fixedFloats(cellCount(shape));
    this.rounding = 1e-9 * shape.horizon * Math.max(rewardWidth(shape), Math.abs(shape.hi));
    this.states = shape.states;
    this.actions = shape.actions;
  }

  /** `slope` is the most that the action gains, beyond the largest rise, for each unit of width in the next values' changes. */
  set(step: number, cell: number, value: number, slope: number): void {
    this.slope[cell] = slope;
    this.base[cell] = value + this.rounding - this.rise[step + 1] - slope * this.spread[step + 1];
  }

  /** Makes the cell a challenger until it is set. */
  forget(cell: number): void {
    this.base[cell] = Infinity;
  }

  forgetAll(): void {
    this.base.fill(Infinity);
  }

  /** Keeps a leader from challenging itself. */
  exempt(cell: number): void {
    this.base[cell] = -Infinity;
  }

  /** The values at `step` have moved by between `down` ≤ 0 and `up` ≥ 0. */
  noteChanges(step: number, down: number, up: number): void {
    this.rise[step] += up;
    this.spread[step] += up - down;
  }

  /** Lists in `found` the cells of these states that may be worth their state's entry in `values`. Returns how many. */
  challengers(step: number, members: Int32Array, count: number, values: Float64Array, found: Int32Array): number {
    const { base, slope, actions } = this;
    const rise = this.rise[step + 1];
    const spread = this.spread[step + 1];
    const first = step * this.states;
    let total = 0;
    for (let index = first; index < first + count; index++) {
      const state = members[index];
      const bar = values[state] - rise;
      for (let cell = (first + state) * actions, end = cell + actions; cell < end; cell++) {
        // Written always and kept by counting, as a branch here would be mispredicted.
        found[total] = cell;
        total = (total + +(base[cell] + slope[cell] * spread >= bar)) | 0;
      }
    }
    return total;
  }
}
