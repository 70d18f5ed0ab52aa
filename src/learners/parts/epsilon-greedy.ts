import { z } from "zod";
import type { OptionsOf } from "../../input/definition.ts";
import { cellCount } from "../../model/shape.ts";
import { failuresBeforeSuccess } from "../../random/distributions.ts";
import type { Random } from "../../random/random.ts";
import type { LearnerContext } from "../learner.ts";
import { randomAction } from "./exploration.ts";
import { GreedyLearner } from "./greedy-learner.ts";

export const epsilonOptions = { epsilon: z.number().min(0).max(1).default(0.05).describe("Chance of a random action") };

/** A learner that takes its best action, but now and then a random one, and learns at the rate (H+1)/(H+n). */
export abstract class EpsilonGreedy extends GreedyLearner {
  protected readonly visits: Float64Array;
  private readonly epsilon: number;
  private readonly random: Random;
  private greedyStepsLeft: number;

  constructor(context: LearnerContext<OptionsOf<typeof epsilonOptions>>) {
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

  protected update(step: number, state: number, action: number, goal: number): void {
    const { states, actions, horizon } = this.shape;
    const cell = (step * states + state) * actions + action;
    const rate = (horizon + 1) / (horizon + ++this.visits[cell]);
    const old = this.table.q[cell];
    this.table.set(step, state, action, old + rate * (goal - old));
  }
}
