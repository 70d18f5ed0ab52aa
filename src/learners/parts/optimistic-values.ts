import type { Shape } from "../../model/shape.ts";
import { fixedIntegers } from "../../tables.ts";
import type { Bonus } from "./bonus.ts";
import { DenseRows } from "./dense-rows.ts";
import type { Experience } from "./experience.ts";
import type { QTable } from "./q-table.ts";

export const NO_ROW = -1;

/** Values tried actions: mean reward, plus the expected next value, plus the bonus. */
export class OptimisticValues {
  /** By point: the leader's row of experience, or `NO_ROW` if actions are tied or the leader is untried. */
  readonly leadingRow: Int32Array;
  private readonly states: number;
  private readonly experience: Experience;
  private readonly bonus: Bonus;
  private readonly table: QTable;
  /** The leaders' counts, by step and state. */
  private readonly matrix: DenseRows;
  private usesMatrix = false;

  /** `steps` is the length of the run, or 0 if it will not be told of every visit, as the matrix needs. */
  constructor(shape: Shape, experience: Experience, bonus: Bonus, table: QTable, steps: number) {
    this.leadingRow = fixedIntegers(shape.horizon * shape.states).fill(NO_ROW);
    this.states = shape.states;
    this.experience = experience;
    this.bonus = bonus;
    this.table = table;
    this.matrix = new DenseRows({ layers: shape.horizon, rows: shape.states, states: shape.states, steps });
  }

  /** Forgets the leaders, and decides afresh whether to keep their rows in the matrix. */
  reset(): void {
    this.usesMatrix = this.matrix.fits && this.meanLeadingSize() >= this.states / 4;
    this.leadingRow.fill(NO_ROW);
  }

  setLeader(step: number, state: number, row: number): void {
    this.leadingRow[step * this.states + state] = row;
    if (!this.usesMatrix || row === NO_ROW) return;
    const { start, size, keys, counts } = this.experience.successors;
    this.matrix.set(step, state, keys, counts, start[row], start[row] + size[row]);
  }

  noteLeaderVisit(step: number, state: number, next: number): void {
    if (this.usesMatrix && next >= 0) this.matrix.increment(step, state, next);
  }

  /** Writes into `values` each of these states' leader's value, cut to the most left to earn, or −∞ for `NO_ROW`. */
  ofLeaders(step: number, members: Int32Array, count: number, values: Float64Array): void {
    const { matrix } = this;
    const first = step * this.states;
    const top = this.table.top[step];
    const isWeighed = this.usesMatrix && 2 * count > this.states;
    if (isWeighed) matrix.weigh(step, this.table.v, first + this.states);
    for (let index = first; index < first + count; index++) {
      const state = members[index];
      const row = this.leadingRow[first + state];
      let value = -Infinity;
      if (row >= 0 && isWeighed) value = this.fromSums(step, row, matrix.sum[state], matrix.squares[state]);
      else if (row >= 0) value = this.ofRow(step, row);
      values[state] = value < top ? value : top;
    }
  }

  ofRow(step: number, row: number): number {
    const { start, size, keys, counts } = this.experience.successors;
    const { v } = this.table;
    const ahead = (step + 1) * this.states;
    let sum = 0;
    let squares = 0;
    // Rows are padded with zeros to a multiple of four, which saves most of the loop's own overhead.
    for (let entry = start[row], end = entry + size[row]; entry < end; entry = (entry + 4) | 0) {
      const a = v[(ahead + keys[entry]) | 0];
      const b = v[(ahead + keys[entry | 1]) | 0];
      const c = v[(ahead + keys[entry | 2]) | 0];
      const d = v[(ahead + keys[entry | 3]) | 0];
      const wa = counts[entry] * a;
      const wb = counts[entry | 1] * b;
      const wc = counts[entry | 2] * c;
      const wd = counts[entry | 3] * d;
      sum += wa + wb + (wc + wd);
      squares += wa * a + wb * b + (wc * c + wd * d);
    }
    return this.fromSums(step, row, sum, squares);
  }

  private meanLeadingSize(): number {
    const rows = this.leadingRow.filter((row) => row !== NO_ROW);
    return rows.reduce((sum, row) => sum + this.experience.successors.size[row], 0) / rows.length;
  }

  /** From the sums of count · value and of count · value² over the row. */
  private fromSums(step: number, row: number, sum: number, squares: number): number {
    const visits = this.experience.visits[row];
    // Rounding can leave this a hair below 0.
    const spread = Math.abs(visits * squares - sum * sum);
    return (this.experience.rewardSum[row] + sum + this.bonus.timesVisits(step, visits, spread, visits)) * (1 / visits);
  }
}
