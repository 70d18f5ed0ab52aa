import { fixedIntegers } from "../tables.ts";

/**
 * A slot's five numbers: the chance of its own outcome out of 2³⁰, less 1; that outcome, and what to add to it for the
 * alias; and the same two for their labels.
 */
const SLOT = 5;

/** Narrow rows are repeated to the width of the widest if that takes few slots, or not many more. */
const FEW_SLOTS = 4096;
const MOST_GROWTH = 1.25;

/**
 * Draws from many rows of probabilities in constant time, by Walker's alias method: pick one of the row's slots,
 * then toss a weighted coin between that slot's outcome and its alias.
 *
 * Each step waits on the draw before it, so the draw is kept short. Rows are padded to a power of two, a slot holds
 * the labels that would otherwise be fetched next, and there is no branch to mispredict.
 */
export class AliasTable {
  /** The latest draw, as an index into the probabilities. */
  outcome = 0;
  /** The slots of every row, or 0 if rows differ and must be looked up. */
  private readonly width: number;
  private readonly firstSlot: Int32Array;
  private readonly slots: Int32Array;

  /** By default, an outcome's label is its index. */
  constructor(rowStart: Int32Array, probability: Float64Array, labels?: Int32Array) {
    const widths = rowStart.subarray(1).map((end, row) => paddedSize(end - rowStart[row]));
    const widest = widths.reduce((most, width) => Math.max(most, width));
    const needed = widths.reduce((sum, width) => sum + width);
    this.width = widest * widths.length <= Math.max(FEW_SLOTS, MOST_GROWTH * needed) ? widest : 0;
    this.firstSlot = fixedIntegers(rowStart.length);
    for (let row = 0; row < widths.length; row++)
      this.firstSlot[row + 1] = this.firstSlot[row] + (this.width || widths[row]);
    this.slots = fixedIntegers(SLOT * this.firstSlot[widths.length]);
    for (let row = 0; row < widths.length; row++) {
      if (widths[row] > 0)
        this.fillRow(row, rowStart[row], probability.subarray(rowStart[row], rowStart[row + 1]), labels);
    }
  }

  /** Turns 32 random bits into an outcome of `row`, and returns its label. Each `| 0` spares a check for overflow. */
  draw(row: number, bits: number): number {
    const { firstSlot, slots, width } = this;
    const first = width > 0 ? Math.imul(row, SLOT * width) : SLOT * firstSlot[row];
    const count = width > 0 ? width : firstSlot[row + 1] - firstSlot[row];
    const at = (first + SLOT * (bits & (count - 1))) | 0;
    const onesIfAlias = (slots[at] - (bits >>> 2)) >> 31;
    this.outcome = (slots[(at + 1) | 0] + (slots[(at + 2) | 0] & onesIfAlias)) | 0;
    return (slots[(at + 3) | 0] + (slots[(at + 4) | 0] & onesIfAlias)) | 0;
  }

  private fillRow(row: number, firstOutcome: number, probability: Float64Array, labels?: Int32Array): void {
    const { slots, firstSlot } = this;
    const { kept, alias } = pairOff(probability);
    for (let slot = firstSlot[row]; slot < firstSlot[row + 1]; slot++) {
      const index = (slot - firstSlot[row]) % kept.length;
      const other = firstOutcome + alias[index];
      const own = index < probability.length ? firstOutcome + index : other;
      slots[SLOT * slot] = Math.round(kept[index] * 2 ** 30) - 1;
      slots[SLOT * slot + 1] = own;
      slots[SLOT * slot + 2] = other - own;
      slots[SLOT * slot + 3] = labels ? labels[own] : own;
      slots[SLOT * slot + 4] = labels ? labels[other] - labels[own] : other - own;
    }
  }
}

function paddedSize(size: number): number {
  return size === 0 ? 0 : 2 ** (32 - Math.clz32(size - 1));
}

/** For each slot of one row: the share that its own outcome keeps, and the alias that takes the rest. */
function pairOff(probability: Float64Array): { kept: number[]; alias: number[] } {
  const count = paddedSize(probability.length);
  const kept: number[] = [];
  const alias: number[] = [];
  const light: number[] = [];
  const heavy: number[] = [];
  for (let index = 0; index < count; index++) {
    kept.push(index < probability.length ? probability[index] * count : 0);
    alias.push(index);
    (kept[index] < 1 ? light : heavy).push(index);
  }
  // Padding is paired off first. Slots that are left over are full but for rounding, and are their own alias.
  while (light.length > 0 && heavy.length > 0) {
    const index = light.pop() as number;
    const giver = heavy[heavy.length - 1];
    alias[index] = giver;
    kept[giver] -= 1 - kept[index];
    if (kept[giver] < 1) light.push(heavy.pop() as number);
  }
  return { kept, alias };
}
