import { iterateValues } from "./continuing.ts";
import { type Model, rowOf } from "./model.ts";
import { END, NO_ACTION, roundingTolerance } from "./shape.ts";

/** A deterministic policy: the action at `step * states + state`. */
export type Policy = Int32Array;

/** Values at `step * states + state`, with one more step after the horizon: zeros, unless the task is continuing. */
export type Values = Float64Array;

export interface Plan {
  readonly policy: Policy;
  readonly values: Values;
  /** The expected return from the start distribution, or the average reward. */
  readonly value: number;
}

export function emptyValues({ shape }: Pick<Model, "shape">): Values {
  return new Float64Array((shape.horizon + 1) * shape.states);
}

/** The expected value of the state that `row` leads to at `nextStep`. An ended episode is worth 0. */
export function expectedNext(model: Model, row: number, values: Values, nextStep: number): number {
  const { rowStart, probability, next } = model;
  const offset = nextStep * model.shape.states;
  let sum = 0;
  for (let outcome = rowStart[row], end = rowStart[row + 1]; outcome < end; outcome++) {
    if (next[outcome] !== END) sum += probability[outcome] * values[offset + next[outcome]];
  }
  return sum;
}

/** What an action earns now, plus what `values` say that it leads to. */
export function actionValue(model: Model, values: Values, step: number, state: number, action: number): number {
  const row = rowOf(model, step, state, action);
  return model.meanReward[row] + expectedNext(model, row, values, step + 1);
}

function startValue(model: Model, values: Values): number {
  return model.start.reduce((sum, probability, state) => sum + probability * values[state], 0);
}

export interface PlanOptions {
  /** Actions that the plan must take. It chooses wherever this holds `NO_ACTION`. */
  readonly fixed?: Policy;
  readonly goal?: "best" | "worst";
}

/** Exact backward induction, or for a continuing task its fixed point. Of actions that tie, it takes the first. */
export function plan(model: Model, options: PlanOptions = {}): Plan {
  const { states, horizon, discount } = model.shape;
  const policy = new Int32Array(horizon * states);
  const values = emptyValues(model);
  if (discount !== undefined)
    return { policy, values, value: iterateValues(model, values, () => planStep(model, options, policy, values, 0)) };
  for (let step = horizon - 1; step >= 0; step--) planStep(model, options, policy, values, step);
  return { policy, values, value: startValue(model, values) };
}

function planStep(
  model: Model,
  { fixed, goal = "best" }: PlanOptions,
  policy: Policy,
  values: Values,
  step: number,
): void {
  const { states, actions, available } = model.shape;
  const sign = goal === "best" ? 1 : -1;
  for (let state = 0; state < states; state++) {
    const point = step * states + state;
    policy[point] = fixed ? fixed[point] : NO_ACTION;
    if (policy[point] !== NO_ACTION) {
      values[point] = actionValue(model, values, step, state, policy[point]);
      continue;
    }
    for (let action = 0; action < actions; action++) {
      if (!available[state * actions + action]) continue;
      const value = actionValue(model, values, step, state, action);
      if (policy[point] === NO_ACTION || sign * value > sign * values[point]) {
        policy[point] = action;
        values[point] = value;
      }
    }
  }
}

/** The exact values of following `policy`. */
export function evaluate(model: Model, policy: Policy): Plan {
  return plan(model, { fixed: policy });
}

/** What each action loses against the best one, V* − Q*, at `(step * states + state) * actions + action`. */
export function actionGaps(model: Model, optimal: Values): Float64Array {
  const { states, actions, horizon } = model.shape;
  // Far inside the audit's tolerance: enough to give an optimal policy no regret, and too little to hide any.
  const rounding = roundingTolerance(model.shape) * 1e-5;
  const gaps = new Float64Array(horizon * states * actions);
  for (let step = 0, cell = 0; step < horizon; step++) {
    for (let state = 0; state < states; state++) {
      for (let action = 0; action < actions; action++, cell++) {
        const gap = optimal[step * states + state] - actionValue(model, optimal, step, state, action);
        if (gap > rounding) gaps[cell] = gap;
      }
    }
  }
  return gaps;
}
