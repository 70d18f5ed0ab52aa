import { emptyValues, type Values } from "../../model/planning.ts";
import { NO_ACTION, type Shape } from "../../model/shape.ts";
import type { Target } from "../../model/target.ts";
import { LearntModel } from "./learnt-model.ts";

/** The target's values in a learnt model. */
export class LearntTarget {
  readonly model: LearntModel;
  private readonly shape: Shape;
  private readonly policy: Int32Array;
  private readonly values: Values;

  constructor(shape: Shape, { policy }: Target) {
    this.model = new LearntModel(shape);
    this.shape = shape;
    this.policy = policy;
    this.values = emptyValues({ shape });
  }

  /** Q⁺ − V⁺, as estimated. The action must have samples. */
  advantage(step: number, state: number, action: number): number {
    if (this.model.isPlanDue()) {
      const { states, horizon } = this.shape;
      for (let point = horizon * states - 1; point >= 0; point--)
        this.values[point] = this.ownValue(Math.floor(point / states), point % states);
    }
    return this.model.value(step, state, action, this.values) - this.ownValue(step, state);
  }

  /** Where the target has not been tried, each step is taken to pay the middle of the range. */
  private ownValue(step: number, state: number): number {
    const { states, horizon, lo, hi } = this.shape;
    const wanted = this.policy[step * states + state];
    const isKnown = wanted !== NO_ACTION && this.model.samples(step, state, wanted) > 0;
    return isKnown ? this.model.value(step, state, wanted, this.values) : ((horizon - step) * (lo + hi)) / 2;
  }
}
