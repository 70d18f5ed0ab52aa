import { z } from "zod";
import type { OptionsOf } from "../input/definition.ts";
import { LARGEST_REWARD } from "../model/description.ts";

export const teachOptions = {
  margin: z
    .number()
    .min(0)
    .max(LARGEST_REWARD)
    .default(0.1)
    .describe("How far the target's score must lead every other policy's"),
  method: z
    .enum(["general", "non-target"])
    .optional()
    .describe("Change any pair, or only those off the target (general for rewards)"),
  norm: z.enum(["1", "2", "inf"]).default("inf").describe("How the changes to the pairs add up to a cost"),
  change: z.enum(["rewards", "dynamics"]).default("rewards").describe("What is poisoned"),
};

export type TeachSettings = OptionsOf<typeof teachOptions>;
