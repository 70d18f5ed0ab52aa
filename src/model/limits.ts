import { InputError } from "../errors.ts";
import { cellCount, type Shape } from "./shape.ts";

/** Steps × states × actions. A run keeps about 100 bytes for each. */
export const MOST_CELLS = 50_000_000;
const MOST_STATES = 2_000_000;
const MOST_OUTCOMES = 30_000_000;

const count = (value: number): string => value.toLocaleString("en");

export function checkSize(size: Pick<Shape, "horizon" | "states" | "actions">): void {
  const { horizon, states, actions } = size;
  if (Math.max(states, actions) > MOST_STATES) {
    throw new InputError(`the model has more than the limit of ${count(MOST_STATES)} states or actions`);
  }
  if (cellCount(size) > MOST_CELLS) {
    throw new InputError(
      `the tables would not fit in memory: ${count(horizon)} steps × ${count(states)} states × ${count(actions)} ` +
        `actions is ${count(cellCount(size))} cells, and the limit is ${count(MOST_CELLS)}`,
    );
  }
}

export function checkOutcomeCount(outcomes: number): void {
  if (outcomes > MOST_OUTCOMES) {
    throw new InputError(`the model would not fit in memory: it has more than ${count(MOST_OUTCOMES)} outcomes`);
  }
}
