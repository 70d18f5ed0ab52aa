import { z } from "zod";
import type { Grid, Noise, Reference, TargetDescription } from "./model.ts";

export interface Outcome {
  readonly probability: number;
  /** May be left out when the outcome ends the episode. */
  readonly next?: number;
  readonly reward: number;
  readonly terminated?: boolean;
}

/** A model as its author gives it. `createModel` checks it. */
export interface ModelDescription {
  readonly name?: string;
  /** How many there are, or their names. */
  readonly states: number | readonly string[];
  readonly actions: number | readonly string[];
  readonly horizon?: number;
  /** Makes it a continuing task, in place of a horizon. 1 means average reward. */
  readonly discount?: number;
  /** The first state, or the probability of starting in each. */
  readonly start?: number | ArrayLike<number>;
  /** What an action can lead to, or `null` where the state does not have that action. */
  outcomes(state: number, action: number, step: number): readonly Outcome[] | null;
  /** How many steps `outcomes` describes, if it depends on the step. Otherwise it is asked about step 0 alone. */
  readonly steps?: number;
  /** By default [0, 1] if every reward lies in that, else the least and the greatest reward. */
  readonly rewardRange?: readonly [number, number];
  readonly noise?: Noise;
  readonly targets?: Readonly<Record<string, TargetDescription>>;
  readonly grid?: Grid;
  /** For a model estimated from a log: how many rows each `state * actions + action` rests on. */
  readonly samples?: Int32Array;
}

/** What a user may set without editing the model. */
export interface ModelOverrides extends Pick<ModelDescription, "horizon" | "discount" | "rewardRange"> {
  /** The state that episodes start in, or `uniform` for any that has actions. */
  readonly start?: Reference;
  /** Which of the first two axes of dense arrays is the state. */
  readonly axes?: z.output<typeof axesSchema>;
}

export const axesSchema = z.enum(["state-action", "action-state"]);

/** Parts the overrides from the other options that they came with. */
export function splitOverrides<Options extends ModelOverrides>(
  options: Options,
): [ModelOverrides, Omit<Options, keyof ModelOverrides>] {
  const { horizon, discount, rewardRange, start, axes, ...others } = options;
  return [{ horizon, discount, rewardRange, start, axes }, others];
}

/** Sums of squares of returns must stay finite. */
export const LARGEST_REWARD = 1e100;

const bound = z.number().min(-LARGEST_REWARD).max(LARGEST_REWARD);

/** The settings that every model form shares. */
export const modelSettings = {
  horizon: z.int().min(1).optional().describe("Steps in an episode"),
  discount: z.number().positive().max(1).optional().describe("Makes it a continuing task; 1 means average reward"),
  rewardRange: z
    .tuple([bound, bound])
    .refine(([lo, hi]) => lo <= hi, "the least reward comes first")
    .optional()
    .describe("The least and the greatest reward"),
  noise: z
    .union([z.enum(["exact", "bernoulli"]), z.strictObject({ gaussian: bound.min(0) })], {
      error: 'must be "exact", "bernoulli" or {"gaussian": STANDARD_DEVIATION}',
    })
    .optional()
    .describe("How rewards are paid"),
};
