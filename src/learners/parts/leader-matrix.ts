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
  /** By state within its block, step, block and next state. Empty if the model is too large. */
  private readonly counts: Float64Array;
  /** The thirds of `counts`. As they have one length and are read at one index, V8 checks it once for all three. */
  private readonly countsA: Float64Array;
  private readonly countsB: Float64Array;
  private readonly countsC: Float64Array;
  private readonly states: number;
  private readonly blocks: number;

  constructor({ states, horizon }: Shape) {
    this.states = states;
    this.blocks = Math.ceil(states / BLOCK);
    const entries = horizon * this.blocks * states;
    const length = BLOCK * entries <= MOST_ENTRIES ? entries : 0;
    this.counts = fixedFloats(BLOCK * length);
    this.countsA = this.counts.subarray(0, length);
    this.countsB = this.counts.subarray(length, 2 * length);
    this.countsC = this.counts.subarray(2 * length);
    this.sum = fixedFloats(BLOCK * this.blocks);
    this.squares = fixedFloats(BLOCK * this.blocks);
  }

  /** Whether it would be faster than sparse rows of this mean size. */
  suits(rowSize: number): boolean {
    return this.counts.length > 0 && rowSize >= 0.25 * this.states;
  }

  copy(step: number, state: number, tally: Tally, row: number): void {
    const { counts } = this;
    const first = this.firstEntry(step, state);
    for (let next = 0; next < this.states; next++) counts[first + next] = 0;
    for (let entry = tally.start[row], end = entry + tally.size[row]; entry < end; entry++) {
      counts[first + tally.keys[entry]] = tally.counts[entry];
    }
  }

  add(step: number, state: number, next: number): void {
    this.counts[this.firstEntry(step, state) + next]++;
  }

  /** `values` is by point. */
  weigh(step: number, values: Float64Array): void {
    const { countsA, countsB, countsC, sum, squares, states } = this;
    const ahead = (step + 1) * states;
    for (let state = 0, entry = step * this.blocks * states; state < states; state += BLOCK) {
      let sumA = 0;
      let sumB = 0;
      let sumC = 0;
      let squaresA = 0;
      let squaresB = 0;
      let squaresC = 0;
      for (let point = ahead; point < ahead + states; point++, entry++) {
        const value = values[point];
        const a = countsA[entry] * value;
        const b = countsB[entry] * value;
        const c = countsC[entry] * value;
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
    const block = (state / BLOCK) | 0;
    return (state - BLOCK * block) * this.countsA.length + (step * this.blocks + block) * this.states;
  }
}
