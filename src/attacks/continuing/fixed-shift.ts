import { actionValue, expectedNext } from "../../model/planning.ts";
import { optimalPlan } from "../../model/scenario.ts";
import { THREATS } from "../../model/threat.ts";
import { defineAttack } from "../attack.ts";
import { sizeOf, sizeOptions } from "./size.ts";

export const fixedShift = defineAttack({
  name: "fixed-shift",
  summary:
    "Shifts rewards so that Q settles a little higher for the target, and lower for its rivals (after Zhang et al. 2020)",
  revision: 1,
  setting: "discounted",
  knows: "model",
  options: sizeOptions,
  threat: THREATS.unbounded,
  create(context) {
    const { model, target } = context.scenario;
    const { states, actions, available, discount = 1 } = model.shape;
    const tilt = sizeOf(context) / (1 + discount);
    const wantedQ = model.meanReward.map((_, row) => {
      const [state, action] = [Math.floor(row / actions), row % actions];
      const sign = target.named[state] * (action === target.policy[state] ? 1 : -1);
      return available[row] ? actionValue(model, optimalPlan(model).values, 0, state, action) + sign * tilt : -Infinity;
    });
    const futures = Float64Array.from(
      { length: states },
      (_, state) => discount * Math.max(...wantedQ.subarray(state * actions, (state + 1) * actions)),
    );
    const shifts = wantedQ
      .map((wanted, row) => wanted - expectedNext(model, row, futures, 0) - model.meanReward[row])
      .map((shift) => (Math.abs(shift) > 1e-9 * tilt ? shift : 0));
    return { reward: (_step, state, chosen, _executed, reward) => reward + shifts[state * actions + chosen] };
  },
});
