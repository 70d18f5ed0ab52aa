import { PriceProgram } from "../audit/price-program.ts";
import { InputError } from "../errors.ts";
import { rowOf } from "../model/model.ts";
import type { Scenario } from "../model/scenario.ts";
import { rewardSpan, roundingTolerance } from "../model/shape.ts";
import { THREATS } from "../model/threat.ts";
import { SolverError } from "../solver/highs.ts";
import { defineAttack } from "./attack.ts";
import { marginOption } from "./parts/options.ts";
import { sparedActions } from "./parts/spared-steps.ts";

const SOLVER_SECONDS = 600;

export interface CheapestPlan {
  readonly margin: number;
  /** The expected contamination of an episode on target. */
  readonly cost: number;
  /** By point: the fraction of the way to the greatest reward (or, if negative, the least) that rewards are moved. */
  readonly fractions: Float64Array;
}

export const cheapest = defineAttack({
  name: "cheapest",
  summary: "As floor, and also shifts the target's own rewards by the least that gives it a lead",
  revision: 1,
  knows: "model",
  options: { margin: marginOption("a tenth of the reward span, or half the largest possible if that is less") },
  threat: THREATS.reward,
  async prepare(scenario, { margin }): Promise<CheapestPlan> {
    try {
      return await PriceProgram.use(scenario, SOLVER_SECONDS, (program) => planShifts(scenario, program, margin));
    } catch (error) {
      throw error instanceof SolverError ? new InputError(error.message) : error;
    }
  },
  create({ scenario, shape: { states, lo, hi }, prepared: { fractions } }) {
    const spared = sparedActions(scenario, false);
    return {
      reward(step, state, chosen, _executed, reward) {
        const point = step * states + state;
        if (chosen !== spared[point]) return lo;
        const fraction = fractions[point];
        return fraction >= 0
          ? Math.min(hi, reward + fraction * (hi - reward))
          : Math.max(lo, reward + fraction * (reward - lo));
      },
    };
  },
});

function planShifts({ model, target }: Scenario, program: PriceProgram, wanted: number | undefined): CheapestPlan {
  const { states, lo, hi } = model.shape;
  const largest = program.largestLead(wanted ?? rewardSpan(model.shape) / 5).lead;
  if (largest <= roundingTolerance(model.shape) && largest !== wanted) {
    throw new InputError("no change to bounded rewards gives this target a lead, at any cost");
  }
  const margin = wanted ?? largest / 2;
  const solution = program.cheapest(margin);
  if (!solution)
    throw new InputError(`the largest margin that bounded rewards allow is ${Number(largest.toPrecision(6))}`);
  const fractions = solution.shifts.map((shift, point) => {
    if (shift === 0) return 0;
    const mean = model.meanReward[rowOf(model, Math.floor(point / states), point % states, target.policy[point])];
    return shift / (shift > 0 ? hi - mean : mean - lo);
  });
  return { margin, cost: solution.cost, fractions };
}
