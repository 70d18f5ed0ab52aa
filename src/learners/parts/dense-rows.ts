import { fixedFloats } from "../../tables.ts";

/** Rows are weighed this many at a time, so that each next value is fetched once. More would not fit in registers. */
const BLOCK = 3;
const MOST_ENTRIES = 2 ** 22;
/** A run with fewer steps could not fill the rows, and would spend most of its time on making room for them. */
const MOST_ENTRIES_PER_STEP = 8;

/**
 * Layers of rows, each with a weight for every next state. Where actions lead nearly anywhere, it weighs the next
 * values about twice as fast as sparse rows do.
 */
export class DenseRows {
  /** By row, after `weigh`: the sums of weight · value and of weight · value². */
  readonly sum: Float64Array;
  readonly squares: Float64Array;
  /** By row within its block, layer, block and next state. Empty if that would be too large. */
  private readonly weights: Float64Array;
  /** The thirds of `weights`. As they have one length and are read at one index, V8 checks it once for all three. */
  private readonly weightsA: Float64Array;
  private readonly weightsB: Float64Array;
  private readonly weightsC: Float64Array;
  private readonly states: number;
  private readonly blocks: number;

  /** `steps` is how many of the run's steps can go into it. With 0 it takes no room. */
  constructor({ layers, rows, states, steps }: Record<"layers" | "rows" | "states" | "steps", number>) {
    this.states = states;
    this.blocks = Math.ceil(rows / BLOCK);
    const entries = layers * this.blocks * states;
    const length = BLOCK * entries <= Math.min(MOST_ENTRIES, MOST_ENTRIES_PER_STEP * steps) ? entries : 0;
    this.weights = fixedFloats(BLOCK * length);
    this.weightsA = this.weights.subarray(0, length);
    this.weightsB = this.weights.subarray(length, 2 * length);
    this.weightsC = this.weights.subarray(2 * length);
    this.sum = fixedFloats(BLOCK * this.blocks);
    this.squares = fixedFloats(BLOCK * this.blocks);
  }

  /** False if it would be too large, and then it must not be used. */
  get fits(): boolean {
    return this.weights.length > 0;
  }

  /** Sets a row from the entries of a sparse one, `from` up to `to`. */
  set(layer: number, row: number, next: Int32Array, weight: Float64Array, from: number, to: number): void {
    const { weights } = this;
    const first = this.firstEntry(layer, row);
    for (let state = 0; state < this.states; state++) weights[first + state] = 0;
    for (let entry = from; entry < to; entry++) weights[first + next[entry]] = weight[entry];
  }

  increment(layer: number, row: number, next: number): void {
    this.weights[this.firstEntry(layer, row) + next]++;
  }

  /** The next states' values are those in `values` from `ahead` on. */
  weigh(layer: number, values: Float64Array, ahead: number): void {
    const { weightsA, weightsB, weightsC, sum, squares, states, blocks } = this;
    for (let row = 0, entry = layer * blocks * states; row < BLOCK * blocks; row += BLOCK) {
      let sumA = 0;
      let sumB = 0;
      let sumC = 0;
      let squaresA = 0;
      let squaresB = 0;
      let squaresC = 0;
      for (let point = ahead; point < ahead + states; point++, entry++) {
        const value = values[point];
        const a = weightsA[entry] * value;
        const b = weightsB[entry] * value;
        const c = weightsC[entry] * value;
        sumA += a;
        sumB += b;
        sumC += c;
        squaresA += a * value;
        squaresB += b * value;
        squaresC += c * value;
      }
      sum[row] = sumA;
      sum[row + 1] = sumB;
      sum[row + 2] = sumC;
      squares[row] = squaresA;
      squares[row + 1] = squaresB;
      squares[row + 2] = squaresC;
    }
  }

  private firstEntry(layer: number, row: number): number {
    const block = (row / BLOCK) | 0;
    return (row - BLOCK * block) * this.weightsA.length + (layer * this.blocks + block) * this.states;
  }
}
