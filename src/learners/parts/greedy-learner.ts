import type { Shape } from "../../model/shape.ts";
import type { Learner, LearnerContext } from "../learner.ts";
import { QTable } from "./q-table.ts";

/** A learner that keeps a table of action values, and takes the best action in it. */
export abstract class GreedyLearner implements Learner {
  protected readonly shape: Shape;
  protected readonly table: QTable;

  constructor({ shape, random }: LearnerContext<unknown>) {
    this.shape = shape;
    this.table = new QTable(shape, random);
  }

  act(step: number, state: number): number {
    return this.table.greedy(step, state);
  }

  abstract learn(step: number, state: number, action: number, reward: number, next: number): void;

  bestAction(step: number, state: number): number {
    return this.table.best(step, state);
  }
}
