import { type Scenario, targetPath } from "../../model/scenario.ts";
import { NO_ACTION } from "../../model/shape.ts";
import { once } from "../../once.ts";

const targetOnPath = once((scenario: Scenario) => {
  const path = targetPath(scenario);
  return scenario.target.policy.map((action, point) => (path[point] ? action : NO_ACTION));
});

/** By point: the one choice that a cheap attack leaves alone, if there is one. */
export function sparedActions(scenario: Scenario, offTargetOnly: boolean): Int32Array {
  return offTargetOnly ? scenario.target.policy : targetOnPath(scenario);
}
