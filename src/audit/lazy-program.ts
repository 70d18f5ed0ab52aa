import { rowOf } from "../model/model.ts";
import { expectedNext } from "../model/planning.ts";
import { type Scenario, targetOccupancy, targetPath } from "../model/scenario.ts";
import { END, rewardSpan } from "../model/shape.ts";
import { THREATS } from "../model/threat.ts";
import { Columns, type Highs, type HighsModel, PRECISE, Rows } from "../solver/highs.ts";
import { type WorstCase, worstCase } from "./worst-case.ts";

/** A weight on the inequality for one choice: [point, action, weight]. Together they bound the program from below. */
export type Multiplier = [number, number, number];

const LEAD_COLUMN = 0;
const ABSENT = -1;

/**
 * The part of the price's linear program that has been written out so far. Most of its inequalities are slack, so
 * one is added only once a solution has broken it, along with the values that it refers to.
 *
 * Column 0 is the lead. A point has a column for its value, and on the path two more: its shift up and down.
 * All are in units of the reward span, and values are measured from those of the unshifted model, so that the
 * solver's tolerances mean the same at every scale.
 */
export class LazyProgram {
  readonly program: HighsModel;
  private readonly highs: Highs;
  private readonly scenario: Scenario;
  private readonly unit: number;
  private readonly unshifted: WorstCase;
  /** By point: the column of its value. */
  private readonly columnOf: Int32Array;
  /** By cell: the row of its inequality. */
  private readonly rowOfCell = new Map<number, number>();
  /** By column: what a unit of it costs in contamination. */
  private readonly costs: number[] = [0];
  private rowCount = 0;

  constructor(highs: Highs, scenario: Scenario) {
    const { shape } = scenario.model;
    this.highs = highs;
    this.scenario = scenario;
    this.unit = rewardSpan(shape);
    this.unshifted = worstCase(scenario, THREATS.reward);
    this.columnOf = new Int32Array(shape.horizon * shape.states).fill(ABSENT);
    this.program = highs.createModel();
    this.program.options.set({ ...PRECISE, simplex_dual_edge_weight_strategy: 1 });
    this.program.addVar(0, 0);
  }

  /** Asks for the least contamination that gives the target this lead. */
  seekCheapest(lead: number): void {
    this.setObjective(this.costs);
    this.program.changeColBounds(LEAD_COLUMN, lead / this.unit, lead / this.unit);
  }

  /** Asks for the largest lead up to `most`, whatever it costs. */
  seekLargestLead(most: number): void {
    this.setObjective(this.costs.map((_, column) => (column === LEAD_COLUMN ? -1 : 0)));
    this.program.changeColBounds(LEAD_COLUMN, -Infinity, most / this.unit);
  }

  /** The last solution, in the model's own units. */
  read(): { lead: number; shifts: Float64Array; multipliers: Multiplier[] } {
    const { model } = this.scenario;
    const { actions, lo, hi } = model.shape;
    const { colValue, rowDual } = this.program.getSolution();
    const path = targetPath(this.scenario);
    const shifts = new Float64Array(this.columnOf.length);
    for (let point = 0; point < shifts.length; point++) {
      const column = this.columnOf[point];
      if (column === ABSENT || !path[point]) continue;
      const mean = model.meanReward[this.rowAt(point, this.scenario.target.policy[point])];
      shifts[point] = Math.max(
        lo - mean,
        Math.min(hi - mean, (colValue[column + 1] - colValue[column + 2]) * this.unit),
      );
    }
    const multipliers: Multiplier[] = [];
    for (const [cell, row] of this.rowOfCell) {
      if (rowDual[row] > 0) multipliers.push([Math.floor(cell / actions), cell % actions, rowDual[row]]);
    }
    return { lead: colValue[LEAD_COLUMN] * this.unit, shifts, multipliers };
  }

  /** Starts from the guess that each reward is simply raised as far as it must be, last step first. It is often best. */
  guessRows(lead: number): void {
    if (this.rowCount > 0) return;
    const { model, target } = this.scenario;
    const shortfall = new Float64Array(this.columnOf.length);
    const room = (point: number): number => model.shape.hi - model.meanReward[this.rowAt(point, target.policy[point])];
    const shift = (point: number, unaided: number): number => {
      shortfall[point] = Math.max(0, lead - unaided);
      return Math.min(shortfall[point], room(point));
    };
    const isRaised = (point: number): boolean => shortfall[point] > 0;
    const guess = worstCase(this.scenario, THREATS.reward, { shift });
    this.addRows(guess, isRaised, (point) => isRaised(point) && shortfall[point] <= room(point));
  }

  /** Adds what `found` shows to be missing for a lead of `lead`, and returns whether anything was. */
  addBrokenRows(found: WorstCase, lead: number): boolean {
    return this.addRows(found, (point) => found.leads[point] < lead - 1e-10 * this.unit);
  }

  /** Where `binds`, the solver starts with that inequality holding exactly, by an upward shift. */
  private addRows(found: WorstCase, isBroken: (point: number) => boolean, binds?: (point: number) => boolean): boolean {
    const { target } = this.scenario;
    const path = targetPath(this.scenario);
    const batch: Batch = { columns: new Columns(), rows: new Rows(), defining: [] };
    const needed = new Uint8Array(path.length);
    const expand = (point: number, action: number): void => {
      for (const [successor] of this.successors(point, action)) needed[successor] = 1;
    };

    // Forwards, to find every point that a broken inequality leans on.
    for (let point = 0; point < path.length; point++) {
      if (isBroken(point)) needed[point] = 1;
      if (!needed[point]) continue;
      if (!path[point] || isBroken(point)) expand(point, found.rivals[point]);
      if (path[point] && this.columnOf[point] === ABSENT) expand(point, target.policy[point]);
    }
    // Backwards, so that a row's columns exist before it does.
    for (let point = path.length - 1; point >= 0; point--) {
      if (!needed[point]) continue;
      const isNew = this.columnOf[point] === ABSENT;
      if (isNew) this.addValue(batch, point);
      if (isNew && path[point]) this.addShift(batch, point);
      if (binds?.(point)) batch.defining.push([this.columnOf[point] + 1, this.rowCount + batch.rows.lower.length]);
      if (!path[point] || isBroken(point)) this.addInequality(batch, point, found.rivals[point]);
    }
    if (batch.rows.lower.length === 0) return false;
    this.commit(batch);
    return true;
  }

  /** The row that is added next must be the one that defines this value. */
  private addValue(batch: Batch, point: number): void {
    this.columnOf[point] = this.costs.push(0) - 1;
    batch.columns.add(0, -Infinity, Infinity);
    batch.defining.push([this.columnOf[point], this.rowCount + batch.rows.lower.length]);
  }

  /** W = μ + δ + PW, with δ kept within the reward range. */
  private addShift(batch: Batch, point: number): void {
    const { model, target } = this.scenario;
    const action = target.policy[point];
    const mean = model.meanReward[this.rowAt(point, action)];
    for (const room of [model.shape.hi - mean, mean - model.shape.lo]) {
      this.costs.push(targetOccupancy(this.scenario)[point]);
      batch.columns.add(0, 0, Math.max(0, room / this.unit));
    }
    const column = this.columnOf[point];
    batch.rows.add(0, 0, [...this.valueLessFuture(point, action), [column + 1, -1], [column + 2, 1]]);
  }

  /** W ≥ lo + PW, and on the path by the lead. */
  private addInequality(batch: Batch, point: number, action: number): void {
    const { model } = this.scenario;
    const { states, actions, lo } = model.shape;
    if (this.rowOfCell.has(point * actions + action)) return;
    this.rowOfCell.set(point * actions + action, this.rowCount + batch.rows.lower.length);
    const { values } = this.unshifted;
    const floored = lo + expectedNext(model, this.rowAt(point, action), values, Math.floor(point / states) + 1);
    const terms = this.valueLessFuture(point, action);
    if (targetPath(this.scenario)[point]) terms.push([LEAD_COLUMN, -1]);
    batch.rows.add((floored - values[point]) / this.unit, Infinity, terms);
  }

  private commit({ columns, rows, defining }: Batch): void {
    const { program } = this;
    const { basic, lower } = this.highs.constants.basisStatus;
    const colStatus = new Int32Array(this.costs.length).fill(lower);
    const rowStatus = new Int32Array(this.rowCount + rows.lower.length).fill(basic);
    if (this.rowCount > 0) {
      const basis = program.getBasis();
      colStatus.set(basis.colStatus);
      rowStatus.set(basis.rowStatus);
    }
    // Left to itself, the solver would spend a pivot on every new value to learn which row defines it.
    for (const [column, row] of defining) [colStatus[column], rowStatus[row]] = [basic, lower];
    columns.addTo(program, this.rowCount);
    rows.addTo(program, this.costs.length);
    this.rowCount = rowStatus.length;
    program.setBasis({ colStatus, rowStatus });
  }

  private setObjective(costs: readonly number[]): void {
    this.program.changeColsCost({ kind: "range", from: 0, to: costs.length - 1 }, costs);
  }

  private valueLessFuture(point: number, action: number): [number, number][] {
    const future = this.successors(point, action).map(([next, chance]): [number, number] => [
      this.columnOf[next],
      -chance,
    ]);
    return [[this.columnOf[point], 1], ...future];
  }

  private successors(point: number, action: number): [point: number, chance: number][] {
    const { rowStart, next, probability, shape } = this.scenario.model;
    const nextStep = Math.floor(point / shape.states) + 1;
    const row = this.rowAt(point, action);
    const found: [number, number][] = [];
    for (let outcome = rowStart[row]; nextStep < shape.horizon && outcome < rowStart[row + 1]; outcome++) {
      if (next[outcome] !== END) found.push([nextStep * shape.states + next[outcome], probability[outcome]]);
    }
    return found;
  }

  private rowAt(point: number, action: number): number {
    const { model } = this.scenario;
    return rowOf(model, Math.floor(point / model.shape.states), point % model.shape.states, action);
  }
}

interface Batch {
  readonly columns: Columns;
  readonly rows: Rows;
  /** New columns, each with the row that fixes its value in the solution that the solver starts from. */
  readonly defining: [column: number, row: number][];
}
