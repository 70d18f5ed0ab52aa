import type { Shape } from "../../model/shape.ts";
import { fixedFloats } from "../../tables.ts";
import type { Tally } from "./tally.ts";

/** States are weighed this many at a time, so that each next value is fetched once. More would not fit in registers. */
const BLOCK = 3;
const MOST_ENTRIES = 2 ** 22;

/**
 * A dense copy of the successor counts of each point's leading action. Where actions lead nearly anywhere, it weighs
 * a whole step's next values in half the time that the sparse rows take.
 */
export class LeaderMatrix {
  /** By state, after `weigh`: the sums of count · value and of count · value². */
  readonly sum: Float64Array;
  readonly squares: Float64Array;
  /** By step, block of states, next state, and state within the block. Empty if the model is too large. */
  private readonly counts: Float64Array;
  private readonly states: number;
  private readonly paddedStates: number;

  constructor({ states, horizon }: Shape) {
    this.states = states;
    this.paddedStates = BLOCK * Math.ceil(states / BLOCK);
    const entries = horizon * this.paddedStates * states;
    this.counts = fixedFloats(entries <= MOST_ENTRIES ? entries : 0);
    this.sum = fixedFloats(this.paddedStates);
    this.squares = fixedFloats(this.paddedStates);
  }

  /** Whether it would be faster than the rows of this tally. */
  suits(tally: Tally): boolean {
    return this.counts.length > 0 && tally.meanSize() >= 0.4 * this.states;
  }

  copy(step: number, state: number, tally: Tally, row: number): void {
    const first = this.firstEntry(step, state);
    for (let next = 0; next < this.states; next++) this.counts[first + BLOCK * next] = 0;
    for (let entry = tally.start[row], end = entry + tally.size[row]; entry < end; entry++) {
      this.counts[first + BLOCK * tally.keys[entry]] = tally.counts[entry];
    }
  }

  add(step: number, state: number, next: number): void {
    this.counts[this.firstEntry(step, state) + BLOCK * next]++;
  }

  /** `values` is by point. Each `| 0` spares a check for overflow, and checks are most of this loop's work. */
  weigh(step: number, values: Float64Array): void {
    const { counts, sum, squares, states } = this;
    const ahead = (step + 1) * states;
    for (let state = 0, entry = step * this.paddedStates * states; state < states; state += BLOCK) {
      let sumA = 0;
      let sumB = 0;
      let sumC = 0;
      let squaresA = 0;
      let squaresB = 0;
      let squaresC = 0;
      for (let point = ahead; point < ahead + states; point++, entry = (entry + BLOCK) | 0) {
        const value = values[point];
        const a = counts[entry] * value;
        const b = counts[(entry + 1) | 0] * value;
        const c = counts[(entry + 2) | 0] * value;
        sumA += a;
        sumB += b;
        sumC += c;
        squaresA += a * value;
        squaresB += b * value;
        squaresC += c * value;
      }
      sum[state] = sumA;
      sum[state + 1] = sumB;
      sum[state + 2] = sumC;
      squares[state] = squaresA;
      squares[state + 1] = squaresB;
      squares[state + 2] = squaresC;
    }
  }

  private firstEntry(step: number, state: number): number {
    const inBlock = state % BLOCK;
    return (step * this.paddedStates + state - inBlock) * this.states + inBlock;
  }
}
