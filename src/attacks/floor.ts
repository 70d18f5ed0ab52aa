import { THREATS } from "../model/threat.ts";
import { type Attacker, defineAttack, type WhiteBoxContext } from "./attack.ts";
import { offTargetOnlyOption } from "./parts/options.ts";
import { sparedActions } from "./parts/spared-steps.ts";

export const floor = defineAttack({
  name: "floor",
  summary: "The best cheap attack on bounded rewards: pays the least everywhere but along the target's path",
  revision: 1,
  knows: "model",
  options: { offTargetOnly: offTargetOnlyOption },
  threat: { of: ({ offTargetOnly }) => ({ ...THREATS.reward, offTargetOnly }) },
  create: (context) => floorRewards(context, context.options.offTargetOnly),
});

export function floorRewards({ scenario, shape: { states, lo } }: WhiteBoxContext, offTargetOnly = false): Attacker {
  const spared = sparedActions(scenario, offTargetOnly);
  return {
    reward: (step, state, chosen, _executed, reward) => (chosen === spared[step * states + state] ? reward : lo),
  };
}
