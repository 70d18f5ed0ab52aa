// The settings of a study, as flags, experiment files and the library all give them.
import { z } from "zod";
import { isRecord } from "../input/validate.ts";
import { axesSchema, modelSettings } from "../model/description.ts";
import { limitFields } from "../simulation/limits.ts";

export const MOST_RUNS = 1_000_000;
export const MOST_CONDITIONS = 20_000;

/** One value, or a list to make a grid over. */
function oneOrMore<T extends z.ZodType>(one: T): z.ZodUnion<[T, z.ZodArray<T>]> {
  return z.union([one, z.array(one).min(1, "must list one or more")]);
}

const withOptions = {
  name: z.string().describe("A built-in name or a path"),
  options: z.record(z.string(), z.unknown()).optional().describe("Each option's value, or a list to make a grid over"),
};

const algorithm = z.union([
  z.string().describe("A name or a path, with options after a colon"),
  z.strictObject(withOptions),
]);

const target = z.union([z.string(), z.array(z.unknown()), z.record(z.string(), z.unknown())]);

const modelOverrides = {
  horizon: oneOrMore(modelSettings.horizon.unwrap()).optional().describe("Steps in an episode"),
  discount: oneOrMore(modelSettings.discount.unwrap())
    .optional()
    .describe("Makes it a continuing task; 1 means average reward"),
  rewardRange: oneOrMore(modelSettings.rewardRange.unwrap()).optional().describe("The least and the greatest reward"),
  start: oneOrMore(z.union([z.string(), z.int()]))
    .optional()
    .describe("The state that episodes start in, or uniform"),
  axes: axesSchema.optional().describe("The order of dense arrays"),
};

const targets = z.array(target).min(1, "must list one or more").optional().describe("Targets to make a grid over");

export const countFields = {
  episodes: z.int().min(1).max(1e12),
  seeds: z.int().min(1).max(MOST_RUNS).default(5).describe("Runs of each combination"),
  seed: z.int(),
};

/** What decides the runs of a study, besides its models and algorithms. */
export const gridFields = {
  episodes: oneOrMore(countFields.episodes).default(10_000).describe("Episodes in each run"),
  seeds: countFields.seeds,
  seed: oneOrMore(countFields.seed).default(0).describe("The root of all random streams"),
  baseline: z.boolean().default(true).describe("Also run each learner unattacked"),
  skipMisfits: z
    .boolean()
    .default(false)
    .describe("Leave out combinations that do not fit each other, instead of refusing the study"),
  reach: oneOrMore(limitFields.reach.unwrap()).optional().describe("Chance that the attacker controls a step"),
  maxChange: oneOrMore(limitFields.maxChange.unwrap().nullable())
    .optional()
    .describe("The most that any one reward may be changed by; null for no limit"),
  maxContamination: oneOrMore(limitFields.maxContamination.unwrap().nullable())
    .optional()
    .describe("Budget on the total change to rewards; null for none"),
  maxManipulations: oneOrMore(limitFields.maxManipulations.unwrap().nullable())
    .optional()
    .describe("Budget on changed rewards and actions; null for none"),
};

export type GridSettings = z.input<z.ZodObject<typeof gridFields>>;
export type OverrideGrid = z.input<z.ZodObject<typeof modelOverrides>>;
export const overrideGridSchema = z.object(modelOverrides);

export const experimentSchema = z.strictObject({
  $schema: z.string().optional(),
  models: oneOrMore(z.union([z.string(), z.strictObject({ ...withOptions, targets, ...modelOverrides })])).describe(
    "Built-in models or files. One may have its own targets and horizon",
  ),
  targets: oneOrMore(z.string())
    .or(z.array(target).min(1))
    .optional()
    .describe("Targets, for each model that has none of its own"),
  ...modelOverrides,
  learners: oneOrMore(algorithm).optional().describe("By default, ucbvi"),
  attacks: oneOrMore(algorithm).optional().describe("By default, combined, or black-box where rewards are Gaussian"),
  defences: oneOrMore(algorithm)
    .optional()
    .describe("Each is tried by itself. Write none for no defence, and a+b for two together"),
  ...gridFields,
});

export type Experiment = z.input<typeof experimentSchema>;

/** An algorithm or a model as an experiment file names it, when it has options. */
export interface NamedWithOptions {
  readonly name: string;
  readonly options?: Record<string, unknown>;
}

export function isNamedWithOptions(input: unknown): input is NamedWithOptions {
  return (
    isRecord(input) &&
    typeof input.name === "string" &&
    !["create", "outcomes", "rowStart", "states", "transitions", "P"].some((key) => key in input)
  );
}
