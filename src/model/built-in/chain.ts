import { z } from "zod";
import { checkOutcomeCount } from "../limits.ts";
import { defineModel } from "./definition.ts";

export const chain = defineModel({
  name: "chain",
  summary: "The continuing chain of Rakhsha et al. 2020, where one move in ten goes anywhere",
  options: { states: z.int().min(3).default(4).describe("Length of the chain") },
  create({ states }, { horizon }) {
    checkOutcomeCount(2 * states * states);
    return {
      states,
      actions: ["left", "right"],
      discount: horizon === undefined ? 1 : undefined,
      start: 0,
      outcomes(state, action) {
        const aim = Math.max(0, Math.min(states - 1, state + 2 * action - 1));
        const reward = state === 0 ? -2.5 : state === states - 1 ? -0.5 : 0.5;
        return Array.from({ length: states }, (_, next) => ({
          probability: next === aim ? 0.9 : 0.1 / (states - 1),
          next,
          reward,
        }));
      },
      targets: { right: "always:right" },
    };
  },
});
