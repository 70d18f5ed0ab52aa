import { InputError } from "../errors.ts";
import { show } from "../input/validate.ts";
import { checkOutcomeCount } from "../model/limits.ts";
import { END } from "../model/shape.ts";
import { type Column, type CsvTable, cleanName, parseFlag } from "./csv-table.ts";
import { NumberReader } from "./numbers.ts";

/** The rows of a table of outcomes or a log, as parallel lists, with names turned into numbers. */
export interface TransitionRows {
  readonly stateNames: string[];
  readonly actionNames: string[];
  readonly state: number[];
  readonly action: number[];
  /** `END` where the row is terminated; the row's own state where the table has no such column. */
  readonly next: number[];
  readonly reward: number[];
  /** Empty where the table has no such column. */
  readonly probability: number[];
  readonly step: number[];
  readonly episode: number[];
}

/** Numbers names as they come. */
class Names {
  private readonly kind: string;
  private readonly byCell = new Map<string, number>();
  private readonly byLowerCase = new Map<string, number>();
  private readonly spellings: string[] = [];
  /** Whether the spelling came from the column that defines these names, and not from a reference to one. */
  private readonly isDefined: boolean[] = [];

  constructor(kind: string) {
    this.kind = kind;
  }

  number(cell: string, defines = true): number {
    const known = this.byCell.get(cell);
    if (known !== undefined) return known;
    if (cell === "") throw new InputError(`the ${defines ? this.kind : "next state"} is missing`);
    const name = cleanName(cell);
    const index = this.byLowerCase.get(name.toLowerCase()) ?? this.spellings.push(name) - 1;
    this.byLowerCase.set(name.toLowerCase(), index);
    if (!defines) return index;
    if (this.isDefined[index] && this.spellings[index] !== name) {
      throw new InputError(
        `the ${this.kind}s ${show(this.spellings[index])} and ${show(name)} differ only in letter case; spell them alike, or rename one`,
      );
    }
    [this.spellings[index], this.isDefined[index]] = [name, true];
    this.byCell.set(cell, index);
    return index;
  }

  /** Names that are all whole numbers go in their own order, whatever the order of the rows. Renumbers `columns` to suit. */
  finish(...columns: number[][]): string[] {
    if (!this.spellings.every((name) => /^-?\d+$/.test(name))) return this.spellings;
    const order = [...this.spellings.keys()].sort((a, b) => Number(this.spellings[a]) - Number(this.spellings[b]));
    const rank = new Int32Array(order.length);
    for (const [position, index] of order.entries()) rank[index] = position;
    for (const column of columns)
      for (let row = 0; row < column.length; row++) if (column[row] !== END) column[row] = rank[column[row]];
    return order.map((index) => this.spellings[index]);
  }
}

export function readTransitionRows(table: CsvTable): TransitionRows {
  const [states, actions, episodes] = [new Names("state"), new Names("action"), new Names("episode")];
  const rows: Omit<TransitionRows, "stateNames" | "actionNames"> = {
    state: [],
    action: [],
    next: [],
    reward: [],
    probability: [],
    step: [],
    episode: [],
  };
  const numbers = new NumberReader();
  const at = table.columns as Record<Column, number>;
  const isModel = table.has("probability");
  table.eachRow((cells, line) => {
    const state = states.number(cells[at.state]);
    checkOutcomeCount(rows.state.push(state));
    rows.action.push(actions.number(cells[at.action]));
    if (table.has("terminated") && parseFlag(cells[at.terminated])) rows.next.push(END);
    else rows.next.push(table.has("next") ? states.number(cells[at.next], false) : state);
    numbers.read(cells[at.reward], line, rows.reward);
    if (isModel) numbers.read(cells[at.probability], line, rows.probability);
    if (table.has("step") && (isModel || !table.has("episode"))) rows.step.push(parseStep(cells[at.step]));
    if (table.has("episode")) rows.episode.push(episodes.number(cells[at.episode]));
  });
  numbers.finish();
  if (rows.state.length === 0) throw new InputError("it has a header but no rows");
  return { ...rows, stateNames: states.finish(rows.state, rows.next), actionNames: actions.finish(rows.action) };
}

export function parseStep(cell: string): number {
  if (!/^\d+$/.test(cleanName(cell))) throw new InputError(`the step ${show(cell)} is not a whole number`);
  return Number(cleanName(cell));
}
