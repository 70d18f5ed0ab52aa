import { normal } from "../../random/distributions.ts";
import { defineLearner } from "../learner.ts";
import { Arms } from "./arms.ts";
import { banditLearner } from "./bandit-learner.ts";

export const thompson = defineLearner({
  name: "thompson",
  summary: "Pulls the arm that is best in one draw from a normal posterior",
  revision: 1,
  setting: "bandit",
  create({ shape, random }) {
    const arms = new Arms(shape);
    // Twice the noise's own scale: any narrower, and one unlucky pull can bury the best arm for very long.
    const draw = (arm: number): number => arms.means[arm] + 2 * shape.noiseScale * arms.spreads[arm] * normal(random);
    return banditLearner(arms, () => arms.highest(draw, random));
  },
});
