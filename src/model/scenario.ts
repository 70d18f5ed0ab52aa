import { once } from "../once.ts";
import type { Model } from "./model.ts";
import { occupancy, reachable } from "./occupancy.ts";
import { evaluate, type Plan, plan } from "./planning.ts";
import { roundingTolerance } from "./shape.ts";
import type { Target } from "./target.ts";

/** A model and a target in it: what a white-box attacker knows, and what an audit is about. */
export interface Scenario {
  readonly model: Model;
  readonly target: Target;
}

export const optimalPlan: (model: Model) => Plan = once((model: Model) => plan(model));

/** The target's true values. */
export const targetPlan: (scenario: Scenario) => Plan = once(({ model, target }) => evaluate(model, target.policy));

/** The path: 1 at each `step * states + state` that the target reaches. */
export const targetPath: (scenario: Scenario) => Uint8Array = once(({ model, target }) =>
  reachable(model, target.policy),
);

/** By point: the probability that the target is there. */
export const targetOccupancy: (scenario: Scenario) => Float64Array = once(({ model, target }) =>
  occupancy(model, target.policy),
);

/** Whether the target earns as much as any policy, so that a learner may take it unprompted. */
export function targetIsOptimal(scenario: Scenario): boolean {
  const { model } = scenario;
  return optimalPlan(model).value - targetPlan(scenario).value <= roundingTolerance(model.shape);
}
