import { messageOf } from "../errors.ts";
import type { Scenario } from "../model/scenario.ts";
import { rewardSpan, roundingTolerance } from "../model/shape.ts";
import { type Poisoning, type PriceFloor, PriceProgram } from "./price-program.ts";

/** What bounded rewards can do for a target whose margin is negative, with the evidence. */
export type Price =
  /** `cheapest` brings the target level with its rivals, and `leading` puts it ahead. */
  | { readonly verdict: "costly"; readonly cheapest: Poisoning; readonly leading: Poisoning }
  /** The multipliers of `best` show that nothing puts it ahead. */
  | { readonly verdict: "impossible"; readonly best: Poisoning }
  /** The solver gave up. */
  | { readonly verdict: "resists"; readonly reason: string; readonly floor?: PriceFloor };

export async function findPrice(scenario: Scenario, seconds: number): Promise<Price> {
  const { shape } = scenario.model;
  const tolerance = roundingTolerance(shape);
  let floor: PriceFloor | undefined;
  try {
    return await PriceProgram.use(scenario, seconds, (program): Price => {
      try {
        // Any clear lead settles the verdict. A small one comes first, as its solution is all but the one for 0.
        const best = program.largestLead(Math.max(1e-5 * rewardSpan(shape), 10 * tolerance));
        if (best.lead <= tolerance) return { verdict: "impossible", best };
        const cheapest = program.cheapest(0);
        if (cheapest && best.shown.margin > tolerance) return { verdict: "costly", cheapest, leading: best };
        return { verdict: "resists", reason: "the largest lead is too close to 0 to call", floor: program.floor };
      } finally {
        floor = program.floor;
      }
    });
  } catch (error) {
    return { verdict: "resists", reason: messageOf(error), floor };
  }
}
