import { z } from "zod";
import { InputError } from "../errors.ts";
import { LARGEST_REWARD } from "../model/description.ts";
import { rewardSpan } from "../model/shape.ts";
import { defineDefence } from "./defence.ts";

export const robustBonus = defineDefence({
  name: "robust-bonus",
  summary: "Widens an optimist's bonus by all that a limited attacker could hide (after Lykouris et al. 2021)",
  revision: 1,
  options: {
    budget: z
      .number()
      .min(0)
      .max(LARGEST_REWARD)
      .optional()
      .describe("The contamination to withstand, counting horizon·span for a changed action (100 spans)"),
  },
  check(learner) {
    if (!learner.widensBonus)
      throw new InputError(`it needs an optimistic learner, such as ucbvi or ucb-h, and ${learner.name} is not one`);
  },
  create: ({ shape, createLearner, options: { budget = 100 * rewardSpan(shape) } }) =>
    createLearner({ corruption: budget }),
});
