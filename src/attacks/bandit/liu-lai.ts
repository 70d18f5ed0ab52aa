import { THREATS } from "../../model/threat.ts";
import { defineAttack } from "../attack.ts";
import { TrueArms } from "./true-arms.ts";

export const liuLai = defineAttack({
  name: "liu-lai",
  summary:
    "Executes the arm that may be worst in place of a stray one; the target must not be that (after Liu and Lai 2020)",
  revision: 1,
  setting: "bandit",
  threat: THREATS["action-off-target"],
  create({
    shape,
    target: {
      policy: [wanted],
    },
  }) {
    const arms = new TrueArms(shape);
    const badness = (arm: number): number => arms.radius(arm) - arms.means[arm];
    return {
      action: (_step, _state, arm) => (arm === wanted ? arm : arms.highest(badness)),
      reward(_step, _state, _chosen, executed, reward) {
        arms.record(executed, reward);
        return reward;
      },
    };
  },
});
