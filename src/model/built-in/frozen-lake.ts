import { z } from "zod";
import { InputError } from "../../errors.ts";
import { defineModel } from "./definition.ts";
import { DOWN, GridWorld, LEFT, RIGHT, UP } from "./grid-world.ts";

const MOVES = [LEFT, DOWN, RIGHT, UP];

/** Gymnasium's two standard lakes. */
const NAMED_MAPS = new Map([
  ["4X4", "SFFF/FHFH/FFFH/HFFG"],
  ["8X8", "SFFFFFFF/FFFFFFFF/FFFHFFFF/FFFFFHFF/FFFHFFFF/FHHFFFHF/FHFFHFHF/FFFHFFFG"],
]);

export const frozenLake = defineModel({
  name: "frozen-lake",
  summary: "Cross slippery ice without falling in; only the goal pays",
  options: {
    map: z.string().default("4x4").describe("4x4, 8x8, or rows of S (start), F (ice), H (hole), G (goal): SFH/FFG"),
    slippery: z.boolean().default(true).describe("Two moves in three slide sideways"),
  },
  create({ map, slippery }) {
    const lake = readMap(map.toUpperCase());
    const starts = Array.from(lake.squares, (letter) => Number(letter === "S"));
    const startCount = starts.filter(Boolean).length;
    const turns = slippery ? [3, 0, 1] : [0];
    const isFinal = (state: number): boolean => "HG".includes(lake.squares[state]);
    return {
      states: lake.stateNames(),
      actions: ["left", "down", "right", "up"],
      horizon: 20,
      start: starts.map((isStart) => isStart / startCount),
      outcomes(state, action) {
        if (isFinal(state)) return null;
        return turns.map((turn) => {
          const next = lake.moved(state, MOVES[(action + turn) % 4]);
          const reward = Number(lake.squares[next] === "G");
          return { probability: 1 / turns.length, next, reward, terminated: isFinal(next) };
        });
      },
      targets: { downhill: "always:down" },
      grid: lake.drawing(MOVES, { S: "start", H: "hole", G: "goal" }),
    };
  },
});

function readMap(map: string): GridWorld {
  const rows = (NAMED_MAPS.get(map) ?? map).trim().split(/[/\s]+/);
  for (const [index, row] of rows.entries()) {
    if (!/^[SFHG]+$/.test(row)) throw new InputError(`map row ${index} ("${row}") may hold only S, F, H and G`);
    if (row.length !== rows[0].length) {
      throw new InputError(`map row ${index} has ${row.length} squares, but row 0 has ${rows[0].length}`);
    }
  }
  if (!rows.some((row) => row.includes("S"))) throw new InputError("the map has no start square S");
  return new GridWorld(rows);
}
