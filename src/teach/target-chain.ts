import { inverse, Matrix } from "ml-matrix";
import { InputError } from "../errors.ts";
import { requireEndless, requireErgodic } from "../model/continuing.ts";
import type { Scenario } from "../model/scenario.ts";

/** Teaching works with a dense matrix over the states. */
const MOST_STATES_TAUGHT = 1000;

export function checkTeachable({ model }: Scenario): void {
  if (model.shape.states > MOST_STATES_TAUGHT)
    throw new InputError(
      `teaching is limited to ${MOST_STATES_TAUGHT} states, and the model has ${model.shape.states}`,
    );
}

/** The Markov chain that the target makes of a continuing model: how long it takes between states, and how often it is in each. */
export class TargetChain {
  private readonly scenario: Scenario;
  private readonly discount: number;
  /** (I − γP + 1·start)⁻¹, which exists for a discount of 1 too. */
  private readonly fundamental: Matrix;
  private readonly startRow: number[];
  private readonly arrivals: number[];

  constructor(scenario: Scenario) {
    const { model, target } = scenario;
    const { states, actions, discount = 1 } = model.shape;
    checkTeachable(scenario);
    requireEndless(model);
    requireErgodic(model, target.policy);
    const system = Matrix.eye(states).addRowVector(Array.from(model.start));
    for (let state = 0; state < states; state++) {
      const row = state * actions + target.policy[state];
      for (let outcome = model.rowStart[row]; outcome < model.rowStart[row + 1]; outcome++) {
        system.set(
          state,
          model.next[outcome],
          system.get(state, model.next[outcome]) - discount * model.probability[outcome],
        );
      }
    }
    this.scenario = scenario;
    this.discount = discount;
    this.fundamental = inverse(system);
    this.startRow = Matrix.rowVector(Array.from(model.start)).mmul(this.fundamental).to1DArray();
    this.arrivals = this.startRow.map(
      (_, to) => 1 - (1 - discount) * model.start.reduce((sum, chance, from) => sum + chance * this.time(from, to), 0),
    );
  }

  /** D(from, to): the expected discounted time until the target first comes there. */
  time(from: number, to: number): number {
    const own = this.fundamental.get(to, to);
    return (own - this.fundamental.get(from, to)) / ((1 - this.discount) * own + this.startRow[to]);
  }

  /** η(state): the expected discount on first coming there from the start. */
  arrival(state: number): number {
    return this.arrivals[state];
  }

  /** The share of its time that the target's neighbour, which differs only in taking `action` in `state`, spends there. */
  neighbourShare(state: number, action: number): number {
    const { rowStart, next, probability, shape } = this.scenario.model;
    const row = state * shape.actions + action;
    let away = 0;
    for (let outcome = rowStart[row]; outcome < rowStart[row + 1]; outcome++)
      away += probability[outcome] * this.time(next[outcome], state);
    return this.arrival(state) / (1 + this.discount * away);
  }
}
