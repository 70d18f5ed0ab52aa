import { z } from "zod";
import { withForcedExploration } from "../learners/parts/exploration.ts";
import { defineDefence } from "./defence.ts";

export const explore = defineDefence({
  name: "explore",
  summary: "Plays some episodes at random, so that an attacker can never stop paying",
  revision: 1,
  options: {
    rate: z.number().positive().default(3).describe("Episode t is random with chance rate·t^(exponent−1)"),
    exponent: z
      .number()
      .min(0)
      .max(1)
      .default(0.7)
      .describe("Random episodes, and the attacker's cost, grow as this power of the run"),
  },
  create: ({ createLearner, options, ...context }) =>
    withForcedExploration(createLearner(), {
      ...context,
      options: { explore: options.rate, exploreExponent: options.exponent },
    }),
});
