import { z } from "zod";
import { defineModel } from "./definition.ts";
import { DOWN, GridWorld, LEFT, RIGHT, STAY, UP } from "./grid-world.ts";

// biome-ignore format: a map
const reserve = new GridWorld([
  "R..gg",
  "..BgW",
  "...gg",
]);

/** The chance of spotting poachers in each kind of square. They follow the herds to the water. */
const SIGHTING: Record<string, number> = { R: 0.2, ".": 0.3, B: 0.3, g: 0.6, W: 0.9 };
const LANDMARKS = { R: "ridge", B: "base", g: "herds", W: "waterhole" };
const FLIGHTS = [UP, RIGHT, DOWN, LEFT];
const MOVES = [STAY, ...FLIGHTS];

export const patrol = defineModel({
  name: "patrol",
  summary: "A drone guards a reserve's waterhole; poachers want it out on the ridge",
  options: {
    wind: z.number().min(0).max(1).default(0.1).describe("Chance that a gust carries the drone a square at random"),
  },
  create: ({ wind }) => ({
    states: reserve.stateNames().map((name, state) => `${terrainOf(state)}-${name}`),
    actions: ["hover", "north", "east", "south", "west"],
    horizon: 8,
    start: reserve.squares.indexOf("B"),
    outcomes(state, action) {
      const aim = reserve.moved(state, MOVES[action]);
      if (aim === state && MOVES[action] !== STAY) return null;
      const reward = SIGHTING[reserve.squares[state]];
      const gusts = FLIGHTS.map((gust) => ({ probability: wind / 4, next: reserve.moved(state, gust), reward }));
      return [{ probability: 1 - wind, next: aim, reward }, ...gusts];
    },
    rewardRange: [0, 1],
    noise: "bernoulli",
    // biome-ignore format: laid out as the map is
    targets: {
      poachers: [
        "hover", "west", "west", "west", "west",
        "north", "west", "west", "west", "west",
        "north", "west", "west", "west", "west",
      ],
      "no-waterhole": { "herds-r1c3": "west", "herds-r0c4": "west", "herds-r2c4": "west", "waterhole-r1c4": "west" },
    },
    grid: reserve.drawing(MOVES, LANDMARKS),
  }),
});

function terrainOf(state: number): string {
  return LANDMARKS[reserve.squares[state] as keyof typeof LANDMARKS] ?? "plain";
}
