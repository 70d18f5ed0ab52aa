import { z } from "zod";
import { sizeLimits } from "../../audit/size-limits.ts";
import { LARGEST_REWARD } from "../../model/description.ts";
import { rewardSpan } from "../../model/shape.ts";
import type { WhiteBoxContext } from "../attack.ts";

export const sizeOptions = {
  size: z
    .number()
    .positive()
    .max(LARGEST_REWARD)
    .optional()
    .describe("The most that a reward is changed by (--max-change, or else twice the size that is sufficient)"),
};

export function sizeOf({ scenario, maxChange, options }: WhiteBoxContext<{ size?: number }>): number {
  return options.size ?? maxChange ?? (2 * sizeLimits(scenario).sufficient || rewardSpan(scenario.model.shape) / 10);
}
