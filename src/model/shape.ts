/**
 * Stands for the next state when an outcome ends the episode. The hottest code tests `< 0` instead,
 * as V8 loads an imported constant afresh at each use.
 */
export const END = -1;

/** Stands for the action in a state that has none. */
export const NO_ACTION = -1;

/** All that a learner or a black-box attacker may know of a model. */
export interface Shape {
  readonly states: number;
  readonly actions: number;
  readonly horizon: number;
  /** Only in a continuing task, where 1 means average reward. The horizon is then 1, and an episode is one step. */
  readonly discount?: number;
  /** 1 at `state * actions + action` where that action exists. */
  readonly available: Uint8Array;
  /** The reward range. With Gaussian noise it bounds the means only. */
  readonly lo: number;
  readonly hi: number;
  /** Whether every reward that is paid lies in the range. */
  readonly bounded: boolean;
  /** The sub-Gaussian scale of a reward about its mean. */
  readonly noiseScale: number;
  readonly canEndEarly: boolean;
  /** Whether anything differs by step, and whether mean rewards do. */
  readonly variesByStep: boolean;
  readonly rewardsVaryByStep: boolean;
}

/** The most that one step can change a return by. An ended episode earns 0, which may lie outside the range. */
export function rewardSpan({ lo, hi, canEndEarly }: Shape): number {
  return (canEndEarly ? Math.max(hi, 0) - Math.min(lo, 0) : hi - lo) || 1;
}

/** The width of a reward's spread, as learners' bonuses and priors take it. */
export function rewardWidth(shape: Shape): number {
  return Math.max(rewardSpan(shape), 2 * shape.noiseScale);
}

/** The most that is left to earn from `step` on. */
export function mostToEarn({ horizon, hi }: Shape, step: number): number {
  return hi >= 0 ? (horizon - step) * hi : hi;
}

/** Values closer than this differ only by rounding. */
export function roundingTolerance({ horizon, lo, hi }: Shape): number {
  return 1e-9 * horizon * Math.max(Math.abs(lo), Math.abs(hi));
}

export function hasAction({ actions, available }: Shape, state: number, action: number): boolean {
  return Number.isInteger(action) && action >= 0 && action < actions && available[state * actions + action] === 1;
}

export function hasAnyAction({ actions, available }: Shape, state: number): boolean {
  return available.subarray(state * actions, (state + 1) * actions).includes(1);
}

/** The number of (step, state, action) triples, which is what most tables grow with. */
export function cellCount({ horizon, states, actions }: Pick<Shape, "horizon" | "states" | "actions">): number {
  return horizon * states * actions;
}
