import { reachableStates } from "../model/continuing.ts";
import { actionValue } from "../model/planning.ts";
import { optimalPlan, type Scenario } from "../model/scenario.ts";

/** Sizes of the change to each reward, against discounted Q-learning. */
export interface SizeLimits {
  /** Below this, the optimal policy is still learnt. Null if there is no choice to get wrong. */
  readonly harmless: number | null;
  /** Below this, the target is out of reach. */
  readonly outOfReach: number;
  /** Above this, the attack `fixed-shift` teaches it. */
  readonly sufficient: number;
}

/** With each reward changed by at most Δ, Q ends within Δ/(1−γ) of Q*. Only states that can be reached count. */
export function sizeLimits({ model, target }: Scenario): SizeLimits {
  const { states, actions, available, discount = 1 } = model.shape;
  const { values } = optimalPlan(model);
  const reached = reachableStates(model);
  let [closestCall, largestLoss] = [Infinity, 0];
  for (let state = 0; state < states; state++) {
    if (!reached[state]) continue;
    const worth = Array.from({ length: actions }, (_, action) =>
      available[state * actions + action] ? actionValue(model, values, 0, state, action) : -Infinity,
    );
    const [best, second = -Infinity] = worth.toSorted((a, b) => b - a);
    closestCall = Math.min(closestCall, best - second);
    if (target.named[state]) largestLoss = Math.max(largestLoss, best - worth[target.policy[state]]);
  }
  return {
    harmless: closestCall === Infinity ? null : ((1 - discount) / 2) * closestCall,
    outOfReach: ((1 - discount) / 2) * largestLoss,
    sufficient: ((1 + discount) / 2) * largestLoss,
  };
}
