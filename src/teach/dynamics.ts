import { actionValue } from "../model/planning.ts";
import { chancesOf } from "../model/rows.ts";
import { type Scenario, targetPlan } from "../model/scenario.ts";
import { roundingTolerance } from "../model/shape.ts";
import type { TargetChain } from "./target-chain.ts";

/** An outcome that could happen keeps at least this share of its probability, so that the model stays ergodic. */
const KEPT = 1e-4;

/**
 * The nearest distribution over next states, in the 1-norm, that leaves a rival action's neighbour policy `margin` behind
 * the target; undefined if none does. It moves probability from the states that help the rival most to the one that helps it least.
 */
export function nearestDynamics(
  scenario: Scenario,
  chain: TargetChain,
  state: number,
  action: number,
  margin: number,
): { chances: Float64Array; distance: number } | undefined {
  const { model, target } = scenario;
  const { states, actions, discount = 1 } = model.shape;
  const { values } = targetPlan(scenario);
  const row = state * actions + action;
  const chances = new Float64Array(states);
  for (const [next, chance] of chancesOf(model, row)) chances[next] = chance;

  const needed = margin / chain.arrival(state);
  const help = chances.map((_, next) => values[states + next] + discount * needed * chain.time(next, state));
  const allowed = actionValue(model, values, 0, state, target.policy[state]) - model.meanReward[row] - needed;
  let excess = chances.reduce((sum, chance, next) => sum + chance * help[next], 0) - allowed;
  const [sink, ...sources] = [...help.keys()].sort((a, b) => help[a] - help[b]);
  let moved = 0;
  for (const source of sources.reverse()) {
    const gain = help[source] - help[sink];
    if (excess <= 0 || gain <= 0) break;
    const amount = Math.min((1 - KEPT) * chances[source], excess / gain);
    chances[source] -= amount;
    chances[sink] += amount;
    moved += amount;
    excess -= amount * gain;
  }
  return excess > roundingTolerance(model.shape) ? undefined : { chances, distance: 2 * moved };
}
