import { messageOf } from "../errors.ts";
import type { Scenario } from "../model/scenario.ts";
import { rewardSpan, roundingTolerance } from "../model/shape.ts";
import { type Poisoning, PriceProgram } from "./price-program.ts";

/** What bounded rewards can do for a target whose margin is negative, with the evidence. */
export type Price =
  /** `cheapest` brings the target level with its rivals, and `leading` puts it ahead. */
  | { readonly verdict: "costly"; readonly cheapest: Poisoning; readonly leading: Poisoning }
  /** The multipliers of `best` show that nothing puts it ahead. */
  | { readonly verdict: "impossible"; readonly best: Poisoning }
  /** The solver gave up. The price is at least the cost of `relaxed`. */
  | { readonly verdict: "resists"; readonly reason: string; readonly relaxed?: Poisoning };

export async function findPrice(scenario: Scenario, seconds: number): Promise<Price> {
  const { shape } = scenario.model;
  const tolerance = roundingTolerance(shape);
  let relaxed: Poisoning | undefined;
  try {
    return await PriceProgram.use(scenario, seconds, (program): Price => {
      let cheapest: Poisoning | undefined;
      try {
        cheapest = program.cheapest(0);
      } finally {
        relaxed = program.partial;
      }
      // Any clear lead settles the verdict, and a small one is found soonest.
      const best = program.largestLead(Math.max(1e-5 * rewardSpan(shape), 10 * tolerance));
      if (best.lead <= tolerance) return { verdict: "impossible", best };
      if (cheapest && best.shown.margin > tolerance) return { verdict: "costly", cheapest, leading: best };
      return { verdict: "resists", reason: "the largest lead is too close to 0 to call", relaxed };
    });
  } catch (error) {
    return { verdict: "resists", reason: messageOf(error), relaxed };
  }
}
