import { type Solution, solveModel } from "../model/solve.ts";
import { loadModel, loadTarget, type ScenarioInput, type TargetInput } from "./load/scenario.ts";

export interface SolveOptions extends Omit<ScenarioInput, "target"> {
  readonly target?: TargetInput;
}

/** The optimal value and policy, exactly, and the target's value if there is one. */
export async function solve({ model: input, target, ...overrides }: SolveOptions): Promise<Solution> {
  const model = await loadModel(input, overrides);
  return solveModel(model, target === undefined ? undefined : await loadTarget(model, target));
}
