import { z } from "zod";
import type { OptionsOf } from "../../input/definition.ts";
import { cellCount, rewardSpan, rewardWidth } from "../../model/shape.ts";
import type { LearnerContext } from "../learner.ts";

export const bonusOptions = {
  bonus: z
    .enum(["variance", "simple", "paper"])
    .default("variance")
    .describe("simple ignores the next value's variance; paper is the slow Hoeffding bonus of the learner's own paper"),
  scale: z.number().min(0).max(1e6).default(1).describe("Multiplies the bonus"),
  confidence: z.number().positive().max(1e6).optional().describe("A constant in place of the logarithmic term"),
};

/** The chance of failure that the papers' bonuses allow. */
const FAILURE_CHANCE = 0.05;

/** n times the square of a paper's bonus, for rewards in [0, 1]. `logOf(c)` is ln(c·S·A·H·episodes/δ). */
export type PaperBonus = (sizes: { horizon: number; logOf: (multiple: number) => number }) => number;

/** The optimism added to an action tried n times: √((base + slope · variance) / n) + tail[step] / n. */
export class Bonus {
  private base = 0;
  private slope = 0;
  private readonly tail: Float64Array;
  private readonly baseUnit: number;
  private readonly slopeUnit: number;
  /** The episode at which the logarithmic term next grows. */
  private nextRise = 1;
  private log = 0;

  constructor(
    { shape, episodes, options }: LearnerContext<OptionsOf<typeof bonusOptions>>,
    paperSquare: PaperBonus,
    corruption = 0,
  ) {
    const { bonus, scale, confidence } = options;
    const { horizon } = shape;
    const unit = (scale * rewardWidth(shape)) ** 2;
    const tailUnit = bonus === "paper" ? 0 : scale * rewardSpan(shape);
    this.tail = Float64Array.from({ length: horizon }, (_, step) => (horizon - step) * tailUnit + corruption);
    this.baseUnit = unit / 2;
    this.slopeUnit = bonus === "variance" ? 2 * scale ** 2 : 0;
    if (bonus === "paper") {
      const logOf = (multiple: number): number =>
        confidence ?? Math.log((multiple * cellCount(shape) * episodes) / FAILURE_CHANCE);
      this.base = unit * paperSquare({ horizon, logOf });
    } else if (confidence !== undefined) this.setLog(confidence);
    if (bonus === "paper" || confidence !== undefined) this.nextRise = Infinity;
  }

  /** Returns whether the bonus changed. It moves only when the episode count doubles, so most values stand still. */
  startEpisode(episode: number): boolean {
    if (episode < this.nextRise) return false;
    this.nextRise *= 2;
    this.setLog(this.log + Math.LN2);
    return true;
  }

  /**
   * n times the bonus, where the variance is `spread / weight²`.
   * It comes as a fraction so that the square root and the division, both slow, can be taken side by side.
   */
  timesVisits(step: number, visits: number, spread: number, weight: number): number {
    const root = Math.sqrt(this.base * visits * (weight * weight) + this.slope * visits * spread);
    return root * (1 / weight) + this.tail[step];
  }

  /**
   * If the next values change within a range of width w, mean plus bonus rises by at most the top of the range, plus
   * this times w. With a share p of them at the bottom, the mean is p·w below the top, and the bonus gains at most
   * k·w·√(p(1 − p)), where k² = slope / n. This is the most that those two come to.
   */
  steepness(visits: number): number {
    return (Math.sqrt(1 + this.slope / visits) - 1) / 2;
  }

  private setLog(log: number): void {
    this.log = log;
    this.base = this.baseUnit * log;
    this.slope = this.slopeUnit * log;
  }
}
