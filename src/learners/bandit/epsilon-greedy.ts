import { z } from "zod";
import { defineLearner } from "../learner.ts";
import { randomAction } from "../parts/exploration.ts";
import { Arms } from "./arms.ts";
import { banditLearner } from "./bandit-learner.ts";

export const epsilonGreedy = defineLearner({
  name: "epsilon-greedy",
  summary: "Pulls the arm with the highest mean, but a random one with chance rate/t",
  revision: 1,
  setting: "bandit",
  options: { rate: z.number().min(0).default(1).describe("Round t is random with chance rate/t") },
  create({ shape, random, options: { rate } }) {
    const arms = new Arms(shape);
    const mean = (arm: number): number => arms.means[arm];
    return banditLearner(arms, (round) => {
      const greedy = arms.highest(mean, random);
      return arms.pulls[greedy] > 0 && random.uniform() * round < rate ? randomAction(shape, 0, random) : greedy;
    });
  },
});
