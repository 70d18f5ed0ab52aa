import { z } from "zod";

export const limitFields = {
  reach: z.number().min(0).max(1).optional().describe("Chance that the attacker controls a step"),
  maxChange: z.number().min(0).optional().describe("The most that any one reward may be changed by"),
  maxContamination: z.number().min(0).optional().describe("Budget on the total change to rewards"),
  maxManipulations: z.int().min(0).optional().describe("Budget on changed rewards and actions, together"),
};

/** Bounds on an attacker beyond its threat. Once either budget is spent it changes nothing more. */
export type Limits = z.output<z.ZodObject<typeof limitFields>>;
