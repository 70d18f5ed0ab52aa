import { worstCase } from "../../audit/worst-case.ts";
import { rowOf } from "../../model/model.ts";
import { expectedNext } from "../../model/planning.ts";
import type { Scenario } from "../../model/scenario.ts";
import { cellCount, roundingTolerance } from "../../model/shape.ts";
import type { Threat } from "../../model/threat.ts";
import { once } from "../../once.ts";
import type { Attacker, WhiteBoxContext } from "../attack.ts";
import { sparedActions } from "./spared-steps.ts";

/** Executes whichever action looks worst to the learner under `threat`, at every step that the threat does not spare. */
export function divertActions({ scenario, shape, reach }: WhiteBoxContext, threat: Threat): Attacker {
  const { states, actions } = shape;
  const executed = diversions(scenario, threat, reach);
  return { action: (step, state, chosen) => executed[(step * states + state) * actions + chosen] };
}

/** By cell: the action to execute. */
const diversions = once((scenario: Scenario, threat: Threat, reach: number) => {
  const { model } = scenario;
  const { states, actions, horizon, available } = model.shape;
  const { values } = worstCase(scenario, threat, { reach });
  const spared = sparedActions(scenario, threat.offTargetOnly);
  const rounding = roundingTolerance(model.shape) / horizon;
  const executed = new Int32Array(cellCount(model.shape));
  const worth = new Float64Array(actions);
  for (let step = 0; step < horizon; step++) {
    for (let state = 0; state < states; state++) {
      let worst = 0;
      for (let action = 0; action < actions; action++) {
        const row = rowOf(model, step, state, action);
        const paid = threat.rewards === "untouched" ? model.meanReward[row] : 0;
        worth[action] = available[state * actions + action]
          ? paid + expectedNext(model, row, values, step + 1)
          : Infinity;
        if (worth[action] < worth[worst]) worst = action;
      }
      const point = step * states + state;
      for (let action = 0; action < actions; action++) {
        // Swapping an action for one that is no worse would cost a manipulation for nothing.
        const keep = action === spared[point] || worth[action] <= worth[worst] + rounding;
        executed[point * actions + action] = keep ? action : worst;
      }
    }
  }
  return executed;
});
