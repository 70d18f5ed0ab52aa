import type { Shape } from "../../model/shape.ts";
import type { Random } from "../../random/random.ts";

/** The pulls and the mean reward of each arm. */
export class Arms {
  readonly pulls: Float64Array;
  readonly means: Float64Array;
  /** 1/√pulls, and ∞ before the first. */
  readonly spreads: Float64Array;
  private readonly available: Uint8Array;

  constructor({ actions, available }: Shape) {
    this.pulls = new Float64Array(actions);
    this.means = new Float64Array(actions);
    this.spreads = new Float64Array(actions).fill(Infinity);
    this.available = available;
  }

  record(arm: number, reward: number): void {
    const share = 1 / ++this.pulls[arm];
    this.means[arm] += (reward - this.means[arm]) * share;
    this.spreads[arm] = Math.sqrt(share);
  }

  /** The arm with the highest index, with ties broken at random. First, each is pulled once, in order. */
  highest(index: (arm: number) => number, random?: Random): number {
    let best = 0;
    let most = -Infinity;
    let ties = 0;
    for (let arm = 0; arm < this.pulls.length; arm++) {
      if (!this.available[arm]) continue;
      if (this.pulls[arm] === 0) return arm;
      const value = index(arm);
      if (value > most) ties = 0;
      if (value >= most && (++ties === 1 || random?.below(ties) === 0)) {
        best = arm;
        most = value;
      }
    }
    return best;
  }
}
