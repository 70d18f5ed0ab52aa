import { z } from "zod";
import { defineLearner } from "../learner.ts";
import { Arms } from "./arms.ts";
import { banditLearner } from "./bandit-learner.ts";

export const ucb = defineLearner({
  name: "ucb",
  summary: "Pulls the arm with the highest mean plus scale·σ·√(ln t / N)",
  revision: 1,
  setting: "bandit",
  options: { scale: z.number().min(0).max(1e6).default(3).describe("Multiplies the bonus") },
  create({ shape, random, options: { scale } }) {
    const arms = new Arms(shape);
    const bonus = { radius: Number.NaN, dueAt: 0 };
    const index = (arm: number): number => arms.means[arm] + bonus.radius * arms.spreads[arm];
    return banditLearner(arms, (round) => {
      // The logarithm is the slowest part of a round, so it is let lag by up to 1/4096.
      if (round > bonus.dueAt) {
        bonus.radius = scale * shape.noiseScale * Math.sqrt(Math.log(round));
        bonus.dueAt = round + (round >>> 12);
      }
      return arms.highest(index, random);
    });
  },
});
