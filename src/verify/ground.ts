// This folder shares no code with planning, the audit or the solver, so that one mistake cannot pass both.
import { describePlace, type Model } from "../model/model.ts";

/** A certificate does not prove what it claims. */
export class Refutation extends Error {}

export function demand(holds: boolean, reason: () => string): asserts holds {
  if (!holds) throw new Refutation(reason());
}

/** A model and a target, with the few sums that every check needs. A point is `step * states + state`. */
export class Ground {
  readonly model: Model;
  readonly policy: readonly number[];
  readonly points: number;
  /** Values closer than this differ only by rounding. */
  readonly tolerance: number;
  /** What one equation may be out by: so little that a whole episode of them stays far inside the tolerance. */
  readonly slack: number;
  readonly onPath: Uint8Array;
  /** The probability that the target is at each point. */
  readonly chance: Float64Array;

  constructor(model: Model, policy: readonly number[]) {
    const { states, horizon, lo, hi } = model.shape;
    this.model = model;
    this.points = horizon * states;
    this.policy = this.table("the target", policy);
    this.tolerance = 1e-9 * horizon * Math.max(Math.abs(lo), Math.abs(hi));
    this.slack = this.tolerance / horizon / 100;
    this.onPath = new Uint8Array(this.points);
    this.chance = new Float64Array(this.points);
    this.chance.set(model.start);
    for (let point = 0; point < this.points; point++) {
      if (this.actionsAt(point).length > 0) this.demandAction("the target", point, policy[point]);
      if (point < states && model.start[point] > 0) this.onPath[point] = 1;
      if (!this.onPath[point]) continue;
      this.eachSuccessor(point, policy[point], (next, probability) => {
        this.onPath[next] = 1;
        this.chance[next] += this.chance[point] * probability;
      });
    }
  }

  table(name: string, table: readonly number[] | undefined): readonly number[] {
    demand(
      table?.length === this.points,
      () => `${name} should have ${this.points} entries, one for each step and state`,
    );
    return table;
  }

  demandAction(name: string, point: number, action: number): void {
    const exists = point >= 0 && point < this.points && this.actionsAt(point).includes(action);
    demand(exists, () => `${name} names action ${action} at point ${point}, where there is none such`);
  }

  actionsAt(point: number): number[] {
    const { states, actions, available } = this.model.shape;
    const found: number[] = [];
    for (let action = 0; action < actions; action++)
      if (available[(point % states) * actions + action]) found.push(action);
    return found;
  }

  meanReward(point: number, action: number): number {
    const { rowStart, probability, reward } = this.model;
    const row = this.row(point, action);
    let mean = 0;
    for (let outcome = rowStart[row]; outcome < rowStart[row + 1]; outcome++)
      mean += probability[outcome] * reward[outcome];
    return mean;
  }

  future(point: number, action: number, values: readonly number[]): number {
    let sum = 0;
    this.eachSuccessor(point, action, (next, probability) => {
      sum += probability * values[next];
    });
    return sum;
  }

  honest(point: number, action: number, values: readonly number[]): number {
    return this.meanReward(point, action) + this.future(point, action, values);
  }

  eachSuccessor(point: number, action: number, visit: (next: number, probability: number) => void): void {
    const { rowStart, next, probability, shape } = this.model;
    const nextStepStart = point - (point % shape.states) + shape.states;
    const row = this.row(point, action);
    for (let outcome = rowStart[row]; nextStepStart < this.points && outcome < rowStart[row + 1]; outcome++) {
      if (next[outcome] >= 0) visit(nextStepStart + next[outcome], probability[outcome]);
    }
  }

  demandEqual(what: string, point: number, stated: number, worked: number): void {
    demand(
      Math.abs(stated - worked) <= this.slack,
      () => `at ${this.place(point)}, ${what} is given as ${stated}, but works out as ${worked}`,
    );
  }

  place(point: number): string {
    const { states } = this.model.shape;
    return describePlace(this.model, { step: Math.floor(point / states), state: point % states });
  }

  private row(point: number, action: number): number {
    const { states, actions } = this.model.shape;
    return Math.floor(point / states) * this.model.stepStride + (point % states) * actions + action;
  }
}
