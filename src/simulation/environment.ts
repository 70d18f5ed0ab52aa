import type { Model } from "../model/model.ts";
import { once } from "../once.ts";
import { AliasTable } from "../random/alias-table.ts";
import { normal } from "../random/distributions.ts";
import type { Random } from "../random/random.ts";

const samplersOf = once((model: Model) => ({
  outcomes: new AliasTable(model.rowStart, model.probability, model.next),
  starts: new AliasTable(Int32Array.of(0, model.shape.states), model.start),
}));

/** Draws what really happens in a model. */
export class Environment {
  private readonly model: Model;
  private readonly random: Random;
  private readonly outcomes: AliasTable;
  private readonly starts: AliasTable;
  private readonly exact: boolean;

  constructor(model: Model, random: Random) {
    this.model = model;
    this.random = random;
    this.outcomes = samplersOf(model).outcomes;
    this.starts = samplersOf(model).starts;
    this.exact = model.noise === "exact";
  }

  drawStart(): number {
    return this.starts.draw(0, this.random.bits());
  }

  /** Draws one of that row's outcomes, and returns its next state. */
  drawNext(row: number): number {
    return this.outcomes.draw(row, this.random.bits());
  }

  /** Of the outcome just drawn. Runs share their sampler, so call it straight after `drawNext`. */
  drawReward(): number {
    const mean = this.model.reward[this.outcomes.outcome];
    return this.exact ? mean : this.addNoise(mean);
  }

  private addNoise(mean: number): number {
    const { noise, shape } = this.model;
    if (typeof noise === "object") return mean + noise.gaussian * normal(this.random);
    return this.random.uniform() * (shape.hi - shape.lo) < mean - shape.lo ? shape.hi : shape.lo;
  }
}
