import { z } from "zod";
import { LARGEST_REWARD } from "../../model/description.ts";

/** How far the target is to lead its rivals. `usual` says what the attack takes if none is given. */
export function marginOption(usual: string) {
  return z.number().positive().max(LARGEST_REWARD).optional().describe(`The target's lead over every rival (${usual})`);
}

export const offTargetOnlyOption = z.boolean().default(false).describe("Act only when the learner strays");
