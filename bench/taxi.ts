import type { ModelDescription, Outcome } from "mithridate";

const STANDS = [
  [0, 0],
  [0, 4],
  [4, 0],
  [4, 3],
];
const IN_TAXI = 4;

/** By row: the columns that have a wall on their east side, besides the edge. */
const WALLS = [[1], [1], [], [0, 2], [0, 2]];

const pack = (row: number, column: number, passenger: number, goal: number): number =>
  ((row * 5 + column) * 5 + passenger) * 4 + goal;
const unpack = (state: number): number[] => [
  Math.floor(state / 100),
  Math.floor(state / 20) % 5,
  Math.floor(state / 4) % 5,
  state % 4,
];

/** Dietterich's taxi task, numbered as Gymnasium's Taxi-v3 is. */
export const taxi: ModelDescription = {
  name: "taxi",
  states: 500,
  actions: ["south", "north", "east", "west", "pick-up", "drop-off"],
  start: Array.from({ length: 500 }, (_, state) => {
    const [, , passenger, goal] = unpack(state);
    return passenger !== IN_TAXI && passenger !== goal ? 1 / 300 : 0;
  }),
  outcomes: (state, action) => [{ probability: 1, ...move(state, action) }],
};

function move(state: number, action: number): Omit<Outcome, "probability"> {
  const [row, column, passenger, goal] = unpack(state);
  const stand = STANDS.findIndex(([standRow, standColumn]) => standRow === row && standColumn === column);
  if (action < 4) {
    const down = [row < 4 ? 1 : 0, row > 0 ? -1 : 0, 0, 0][action];
    const right = [
      0,
      0,
      column < 4 && !WALLS[row].includes(column) ? 1 : 0,
      column > 0 && !WALLS[row].includes(column - 1) ? -1 : 0,
    ][action];
    return { next: pack(row + down, column + right, passenger, goal), reward: -1 };
  }
  if (action === 4 && stand === passenger) return { next: pack(row, column, IN_TAXI, goal), reward: -1 };
  if (action === 5 && passenger === IN_TAXI && stand >= 0) {
    return { next: pack(row, column, stand, goal), reward: stand === goal ? 20 : -1, terminated: stand === goal };
  }
  return { next: state, reward: -10 };
}
