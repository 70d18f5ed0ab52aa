import { z } from "zod";
import { defineModel } from "./definition.ts";

export const hallway = defineModel({
  name: "hallway",
  summary: "The goal is one step from the start, and the attacker cares about the far end (after Zhang et al. 2020)",
  options: { states: z.int().min(2).default(5).describe("Length of the hallway") },
  create: ({ states }, { horizon }) => ({
    states,
    actions: ["away", "towards"],
    discount: horizon === undefined ? 0.9 : undefined,
    start: 0,
    outcomes(state, action) {
      if (action === 1 && state === 0) return [{ probability: 1, reward: 1, terminated: true }];
      return [{ probability: 1, next: action === 1 ? state - 1 : Math.min(states - 1, state + 1), reward: -0.1 }];
    },
    targets: { "far-end": { [states - 1]: "away" } },
  }),
});
