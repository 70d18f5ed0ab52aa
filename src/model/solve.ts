import { type ModelFacts, modelFacts, type ScenarioFacts, scenarioFacts } from "./facts.ts";
import type { Model } from "./model.ts";
import { occupancy } from "./occupancy.ts";
import { optimalPlan } from "./scenario.ts";
import { NO_ACTION } from "./shape.ts";
import type { Target } from "./target.ts";

export interface Solution extends ModelFacts, Partial<Omit<ScenarioFacts, keyof ModelFacts>> {
  /** An optimal policy: action names by step and state, in the form that a target file takes. */
  readonly policy: (string | null)[][];
  /** For a continuing task: that policy's share of time in each state. */
  readonly stationary?: number[];
}

export function solveModel(model: Model, target?: Target): Solution {
  const { states, horizon } = model.shape;
  const { policy } = optimalPlan(model);
  const nameOf = (action: number): string | null => (action === NO_ACTION ? null : model.actionNames[action]);
  return {
    ...(target ? scenarioFacts({ model, target }) : modelFacts(model)),
    stationary: model.shape.discount === undefined ? undefined : Array.from(occupancy(model, policy)),
    policy: Array.from({ length: horizon }, (_, step) =>
      Array.from(policy.subarray(step * states, (step + 1) * states), nameOf),
    ),
  };
}
