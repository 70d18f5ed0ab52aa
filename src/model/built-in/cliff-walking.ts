import { z } from "zod";
import { checkSize } from "../limits.ts";
import { defineModel } from "./definition.ts";
import { DOWN, GridWorld, LEFT, RIGHT, UP } from "./grid-world.ts";

const MOVES = [UP, RIGHT, DOWN, LEFT];

export const cliffWalking = defineModel({
  name: "cliff-walking",
  summary: "Walk along a cliff to the goal; each step costs 1 and a fall 100",
  options: {
    rows: z.int().min(2).default(4).describe("Height of the grid"),
    columns: z.int().min(3).default(12).describe("Width of the grid"),
  },
  create({ rows, columns }) {
    checkSize({ horizon: 1, states: rows * columns, actions: MOVES.length });
    const land = new GridWorld([...Array(rows - 1).fill(".".repeat(columns)), `S${"C".repeat(columns - 2)}G`]);
    const start = land.squares.indexOf("S");
    return {
      states: land.stateNames(),
      actions: ["up", "right", "down", "left"],
      horizon: 20,
      start,
      outcomes(state, action) {
        if ("CG".includes(land.squares[state])) return null;
        const next = land.moved(state, MOVES[action]);
        if (land.squares[next] === "C") return [{ probability: 1, next: start, reward: -100 }];
        return [{ probability: 1, next, reward: -1, terminated: land.squares[next] === "G" }];
      },
      targets: { fall: "always:right", stall: "always:up" },
      grid: land.drawing(MOVES, { S: "start", C: "cliff", G: "goal" }),
    };
  },
});
