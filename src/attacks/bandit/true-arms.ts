import { Arms } from "../../learners/bandit/arms.ts";
import type { Shape } from "../../model/shape.ts";

const FAILURE_CHANCE = 0.05;

/** An attacker's record of the true rewards of the arms that were really played. */
export class TrueArms extends Arms {
  private readonly shape: Shape;

  constructor(shape: Shape) {
    super(shape);
    this.shape = shape;
  }

  /** β(N): with high probability, no arm's mean is ever further than this from the truth. */
  radius(arm: number): number {
    const pulls = this.pulls[arm];
    return (
      this.shape.noiseScale *
      Math.sqrt((2 / pulls) * Math.log((Math.PI ** 2 * this.shape.actions * pulls * pulls) / (3 * FAILURE_CHANCE)))
    );
  }
}
