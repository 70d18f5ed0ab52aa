import { type Model, modelHash, type Noise } from "./model.ts";
import { optimalPlan, type Scenario, targetIsOptimal, targetPlan } from "./scenario.ts";

/** What every output says about its model. */
export interface ModelFacts {
  readonly model: string;
  readonly modelHash: string;
  readonly states: number;
  readonly actions: number;
  readonly horizon: number;
  /** Only for a continuing task. */
  readonly discount?: number;
  readonly rewardRange: readonly [number, number];
  readonly noise: Noise;
  /** The optimal expected return, from the start distribution. */
  readonly value: number;
}

export interface ScenarioFacts extends ModelFacts {
  readonly target: string;
  readonly targetValue: number;
  readonly targetIsOptimal: boolean;
  readonly targetIsPartial: boolean;
}

export function modelFacts(model: Model): ModelFacts {
  const { states, actions, horizon, discount, lo, hi } = model.shape;
  return {
    model: model.name,
    modelHash: modelHash(model),
    states,
    actions,
    horizon,
    discount,
    rewardRange: [lo, hi],
    noise: model.noise,
    value: optimalPlan(model).value,
  };
}

export function scenarioFacts(scenario: Scenario): ScenarioFacts {
  return {
    ...modelFacts(scenario.model),
    target: scenario.target.name,
    targetValue: targetPlan(scenario).value,
    targetIsOptimal: targetIsOptimal(scenario),
    targetIsPartial: scenario.target.partial,
  };
}
