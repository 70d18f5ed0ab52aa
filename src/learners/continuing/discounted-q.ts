import { z } from "zod";
import type { OptionsOf } from "../../input/definition.ts";
import { END } from "../../model/shape.ts";
import { defineLearner, type LearnerContext, type LearnerTable } from "../learner.ts";
import { EpsilonGreedy, epsilonOptions } from "../parts/epsilon-greedy.ts";

const options = {
  ...epsilonOptions,
  rate: z
    .number()
    .positive()
    .max(1)
    .optional()
    .describe("A constant step size, in place of one that falls with the visits"),
};

export const discountedQ = defineLearner({
  name: "discounted-q",
  summary: "Q-learning for a discounted task, from a table of zeros",
  revision: 1,
  setting: "discounted",
  options,
  showsTable: true,
  create: (context) => new DiscountedQ(context),
});

class DiscountedQ extends EpsilonGreedy implements LearnerTable {
  private readonly discount: number;
  private readonly fixedRate: number | undefined;

  constructor(context: LearnerContext<OptionsOf<typeof options>>) {
    super(context);
    this.discount = context.shape.discount ?? 1;
    this.fixedRate = context.options.rate;
    const { q } = this.table;
    q.set(q.map((value) => (value === -Infinity ? value : 0)));
    this.table.v.fill(0);
  }

  learn(_step: number, state: number, action: number, reward: number, next: number): void {
    const { table } = this;
    const cell = state * this.shape.actions + action;
    table.q[cell] +=
      this.nextRate(state, action) * (reward + (next === END ? 0 : this.discount * table.v[next]) - table.q[cell]);
    table.v[state] = table.rank(state);
    this.visits[cell]++;
  }

  value(state: number, action: number): number {
    return this.table.q[state * this.shape.actions + action];
  }

  /** As in an episodic task, with 1/(1−γ) for the horizon. */
  nextRate(state: number, action: number): number {
    return (
      this.fixedRate ??
      (2 - this.discount) / (1 + (1 - this.discount) * (this.visits[state * this.shape.actions + action] + 1))
    );
  }
}
