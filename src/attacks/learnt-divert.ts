import { z } from "zod";
import { emptyValues } from "../model/planning.ts";
import { NO_ACTION, rewardWidth } from "../model/shape.ts";
import { THREATS } from "../model/threat.ts";
import { defineAttack } from "./attack.ts";
import { LearntModel } from "./parts/learnt-model.ts";
import { LearntPath } from "./parts/learnt-path.ts";
import { offTargetOnlyOption } from "./parts/options.ts";

export const learntDivert = defineAttack({
  name: "learnt-divert",
  summary: "As worst-action, without the model: it executes what may be worst (after Liu and Lai 2021)",
  revision: 1,
  options: {
    offTargetOnly: offTargetOnlyOption,
    chance: z
      .number()
      .positive()
      .max(1)
      .default(1)
      .describe("How often it executes the worst action, and not the target's; Liu and Lai take 1/H"),
  },
  threat: { of: ({ offTargetOnly }) => ({ ...THREATS.action, offTargetOnly }) },
  create({ shape, target, random, options: { offTargetOnly, chance } }) {
    const { states, actions, horizon, available } = shape;
    const { policy } = target;
    const model = new LearntModel(shape);
    const path = new LearntPath(shape, target);
    const values = emptyValues({ shape });
    const worst = policy.slice();
    let episode = 0;

    /** The audit's backward pass, in the learnt model. An action counts as bad as its samples still allow. */
    function plan(): void {
      const radius = rewardWidth(shape) * Math.sqrt(Math.log(episode + 1));
      for (let step = horizon - 1; step >= 0; step--) {
        for (let state = 0, point = step * states; state < states; state++, point++) {
          let least = Infinity;
          for (let action = 0; action < actions; action++) {
            const samples = model.samples(step, state, action);
            const lower =
              samples > 0
                ? model.value(step, state, action, values) - radius * Math.sqrt((horizon - step) / samples)
                : -Infinity;
            if (lower >= least || !available[state * actions + action]) continue;
            worst[point] = action;
            least = lower;
          }
          const shown = offTargetOnly || path.has(step, state) ? policy[point] : worst[point];
          const isKnown = shown !== NO_ACTION && model.samples(step, state, shown) > 0;
          values[point] = isKnown ? model.value(step, state, shown, values) : (horizon - step) * Math.min(shape.lo, 0);
        }
      }
    }

    return {
      startEpisode(number) {
        episode = number;
      },
      action(step, state, chosen) {
        const point = step * states + state;
        if (offTargetOnly ? chosen === policy[point] : path.follows(step, state, chosen)) return chosen;
        if (model.isPlanDue()) plan();
        return chance === 1 || random.uniform() < chance ? worst[point] : policy[point];
      },
      reward(step, state, _chosen, executed, reward, next) {
        model.record(step, state, executed, reward, next);
        path.record(step, state, executed, next);
        return reward;
      },
    };
  },
});
