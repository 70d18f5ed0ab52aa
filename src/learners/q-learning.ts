import { z } from "zod";
import type { OptionsOf } from "../input/definition.ts";
import { cellCount } from "../model/shape.ts";
import { failuresBeforeSuccess } from "../random/distributions.ts";
import type { Random } from "../random/random.ts";
import { defineLearner, type LearnerContext } from "./learner.ts";
import { randomAction } from "./parts/exploration.ts";
import { GreedyLearner } from "./parts/greedy-learner.ts";

const options = { epsilon: z.number().min(0).max(1).default(0.05).describe("Chance of a random action") };

export const qLearning = defineLearner({
  name: "q-learning",
  summary: "Q-learning that acts at random now and then, for good",
  revision: 1,
  options,
  create: (context) => new QLearning(context),
});

class QLearning extends GreedyLearner {
  private readonly visits: Float64Array;
  private readonly epsilon: number;
  private readonly random: Random;
  private greedyStepsLeft: number;

  constructor(context: LearnerContext<OptionsOf<typeof options>>) {
    super(context);
    this.visits = new Float64Array(cellCount(context.shape));
    this.epsilon = context.options.epsilon;
    this.random = context.random;
    this.greedyStepsLeft = failuresBeforeSuccess(this.random, this.epsilon);
  }

  override act(step: number, state: number): number {
    if (this.greedyStepsLeft-- > 0) return this.table.greedy(step, state);
    this.greedyStepsLeft = failuresBeforeSuccess(this.random, this.epsilon);
    return randomAction(this.shape, state, this.random);
  }

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    const { states, actions, horizon } = this.shape;
    const visits = ++this.visits[(step * states + state) * actions + action];
    const goal = reward + this.table.valueAfter(step, next);
    this.table.moveTowards(step, state, action, goal, (horizon + 1) / (horizon + visits));
  }
}
