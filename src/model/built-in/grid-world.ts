import type { Grid } from "../model.ts";

export type Move = Grid["moves"][number];

export const LEFT: Move = [-1, 0];
export const RIGHT: Move = [1, 0];
export const UP: Move = [0, -1];
export const DOWN: Move = [0, 1];
export const STAY: Move = [0, 0];

/** A rectangle of lettered squares, numbered row by row. */
export class GridWorld {
  readonly squares: string;
  private readonly columns: number;

  constructor(rows: readonly string[]) {
    this.squares = rows.join("");
    this.columns = rows[0].length;
  }

  /** Names such as `r2c0`. */
  stateNames(): string[] {
    return Array.from(this.squares, (_, state) => `r${Math.floor(state / this.columns)}c${state % this.columns}`);
  }

  /** The square that a move leads to. The edge stops it. */
  moved(state: number, [right, down]: Move): number {
    const column = (state % this.columns) + right;
    const next = state + down * this.columns + right;
    return column < 0 || column >= this.columns || next < 0 || next >= this.squares.length ? state : next;
  }

  drawing(moves: readonly Move[], landmarkByLetter: Readonly<Record<string, string>>): Grid {
    const landmarks = Array.from(this.squares, (letter) => landmarkByLetter[letter] ?? "");
    return { columns: this.columns, landmarks, moves };
  }
}
