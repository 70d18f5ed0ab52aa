import { hexDigest } from "../hash.ts";
import { once } from "../once.ts";
import type { Shape } from "./shape.ts";

/** How a reward is paid: exactly, as either end of the range, or with normal noise of this standard deviation. */
export type Noise = "exact" | "bernoulli" | { readonly gaussian: number };

/** A state or an action, by its name or its number. */
export type Reference = string | number;

/** An action for each state. `null`, or a state left out of a record, leaves that state free. */
export type ActionsByState = readonly (Reference | null)[] | Readonly<Record<string, Reference | null>>;

/** A policy as people write it: text such as `always:0`, actions by state, or a list of those by step. */
export type TargetDescription = string | ActionsByState | readonly ActionsByState[];

/** How to draw a model as a map. State `row * columns + column` is that square. */
export interface Grid {
  readonly columns: number;
  /** What is in each square, or "" for nothing of note. */
  readonly landmarks: readonly string[];
  /** Where each action heads, as [right, down]. */
  readonly moves: readonly (readonly [number, number])[];
}

/**
 * An episodic Markov decision process, as plain data that can be sent to a thread.
 *
 * Each (step, state, action) has a row of outcomes, from `rowStart[row]` up to `rowStart[row + 1]`; see `rowOf`.
 * A missing action has an empty row. A model that does not vary by step keeps one step's rows.
 */
export interface Model {
  readonly name: string;
  readonly shape: Shape;
  readonly noise: Noise;
  readonly stateNames: readonly string[];
  readonly actionNames: readonly string[];
  /** The probability of starting in each state. */
  readonly start: Float64Array;
  /** Rows from one step to the next: 0 when every step shares them. */
  readonly stepStride: number;
  readonly rowStart: Int32Array;
  /** By row. */
  readonly meanReward: Float64Array;
  /** By outcome. */
  readonly probability: Float64Array;
  /** By outcome: a state, or `END`. */
  readonly next: Int32Array;
  /** By outcome, before noise. */
  readonly reward: Float64Array;
  readonly targets: Readonly<Record<string, TargetDescription>>;
  readonly grid?: Grid;
  /** For a model estimated from a log: how many rows each `state * actions + action` rests on. */
  readonly samples?: Int32Array;
}

export function rowOf(model: Model, step: number, state: number, action: number): number {
  return step * model.stepStride + state * model.shape.actions + action;
}

/** Identifies everything about a model that can change a result. Names and drawings are left out. */
export const modelHash: (model: Model) => string = once((model) => {
  const { states, actions, horizon, discount, lo, hi } = model.shape;
  const { start, rowStart, probability, next, reward } = model;
  return hexDigest(
    [states, actions, discount === undefined ? horizon : { discount }, lo, hi, model.noise],
    start,
    rowStart,
    probability,
    next,
    reward,
  );
});

/** Names a place for a message, such as `step 3, state "ridge", action 0`. */
export function describePlace(
  names: Pick<Model, "stateNames" | "actionNames">,
  { step, state, action }: { step?: number; state: number; action?: number },
): string {
  const quote = (name: string): string => (/^\d+$/.test(name) ? name : JSON.stringify(name));
  const parts = [`state ${quote(names.stateNames[state])}`];
  if (step !== undefined) parts.unshift(`step ${step}`);
  if (action !== undefined) parts.push(`action ${quote(names.actionNames[action])}`);
  return parts.join(", ");
}
