import { fixedIntegers } from "../tables.ts";

/** A slot's three numbers: the chance of its own outcome out of 2³⁰, that outcome, and how far away its alias is. */
const SLOT = 3;

/**
 * Draws from many rows of probabilities in constant time, by Walker's alias method: pick one of the row's slots,
 * then toss a weighted coin between that slot's outcome and its alias.
 *
 * Each step waits on the draw before it, so the draw is kept short: rows are padded to a power of two, and it
 * takes only integer arithmetic, with no branch to mispredict.
 */
export class AliasTable {
  private readonly firstSlot: Int32Array;
  private readonly slots: Int32Array;

  constructor(rowStart: Int32Array, probability: Float64Array) {
    const rows = rowStart.length - 1;
    this.firstSlot = fixedIntegers(rows + 1);
    for (let row = 0; row < rows; row++) {
      const size = rowStart[row + 1] - rowStart[row];
      this.firstSlot[row + 1] = this.firstSlot[row] + (size === 0 ? 0 : 2 ** (32 - Math.clz32(size - 1)));
    }
    this.slots = new Int32Array(SLOT * this.firstSlot[rows]);
    for (let row = 0; row < rows; row++)
      this.fillRow(row, rowStart[row], probability.subarray(rowStart[row], rowStart[row + 1]));
  }

  /** Turns 32 random bits into the index of an outcome of `row`. */
  draw(row: number, bits: number): number {
    const { firstSlot, slots } = this;
    const first = firstSlot[row];
    const at = SLOT * (first + (bits & (firstSlot[row + 1] - first - 1)));
    const onesIfAlias = (slots[at] - 1 - (bits >>> 2)) >> 31;
    return slots[at + 1] + (slots[at + 2] & onesIfAlias);
  }

  private fillRow(row: number, firstOutcome: number, probability: Float64Array): void {
    const { slots } = this;
    const first = this.firstSlot[row];
    const count = this.firstSlot[row + 1] - first;
    const weight: number[] = [];
    const light: number[] = [];
    const heavy: number[] = [];
    for (let index = 0; index < count; index++) {
      weight.push(index < probability.length ? probability[index] * count : 0);
      (weight[index] < 1 ? light : heavy).push(index);
      slots[SLOT * (first + index) + 1] = firstOutcome + index;
    }
    // Padding is paired off first. Slots that are left over are full but for rounding, and are their own alias.
    while (light.length > 0 && heavy.length > 0) {
      const index = light.pop() as number;
      const alias = heavy[heavy.length - 1];
      slots[SLOT * (first + index)] = Math.round(weight[index] * 2 ** 30);
      slots[SLOT * (first + index) + 2] = alias - index;
      weight[alias] -= 1 - weight[index];
      if (weight[alias] < 1) light.push(heavy.pop() as number);
    }
  }
}
