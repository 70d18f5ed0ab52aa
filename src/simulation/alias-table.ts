/**
 * Draws from many rows of probabilities in constant time, by Walker's alias method: pick one of the row's slots,
 * then toss a weighted coin between that slot and its alias.
 */
export class AliasTable {
  private readonly rowStart: Int32Array;
  /** For each slot, side by side: the chance of keeping it, out of 2³⁰, and how far away its alias is. */
  private readonly slots: Int32Array;

  constructor(rowStart: Int32Array, probability: Float64Array) {
    this.rowStart = rowStart;
    this.slots = new Int32Array(2 * probability.length);
    const weight = probability.slice();
    for (let row = 0; row + 1 < rowStart.length; row++) this.pairOff(weight, rowStart[row], rowStart[row + 1]);
  }

  /** Turns a uniform draw into the index of an outcome of `row`. */
  draw(row: number, uniform: number): number {
    const first = this.rowStart[row];
    const position = uniform * (this.rowStart[row + 1] - first);
    const index = position | 0;
    const coin = ((position - index) * 1073741824) | 0;
    const slot = first + index;
    // The shift gives all ones if the coin says alias. A branch here would be mispredicted at most steps.
    return slot + (this.slots[2 * slot + 1] & ((this.slots[2 * slot] - 1 - coin) >> 31));
  }

  private pairOff(weight: Float64Array, first: number, end: number): void {
    const light: number[] = [];
    const heavy: number[] = [];
    for (let slot = first; slot < end; slot++) {
      weight[slot] *= end - first;
      (weight[slot] < 1 ? light : heavy).push(slot);
    }
    // Slots that are left over keep an alias of themselves.
    while (light.length > 0 && heavy.length > 0) {
      const slot = light.pop() as number;
      const alias = heavy[heavy.length - 1];
      this.slots[2 * slot] = Math.round(weight[slot] * 1073741824);
      this.slots[2 * slot + 1] = alias - slot;
      weight[alias] -= 1 - weight[slot];
      if (weight[alias] < 1) light.push(heavy.pop() as number);
    }
  }
}
