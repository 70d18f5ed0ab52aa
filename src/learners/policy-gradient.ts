import { z } from "zod";
import type { OptionsOf } from "../input/definition.ts";
import { cellCount, END, rewardWidth, type Shape } from "../model/shape.ts";
import type { Random } from "../random/random.ts";
import { defineLearner, type Learner, type LearnerContext } from "./learner.ts";

const options = { rate: z.number().positive().max(100).default(0.1).describe("Step size, for rewards of width 1") };

export const policyGradient = defineLearner({
  name: "policy-gradient",
  summary: "A softmax policy, moved towards the actions that were followed by high returns (REINFORCE)",
  revision: 1,
  options,
  create: (context) => new PolicyGradient(context),
});

/** The baseline is a mean over about this many of a point's latest returns. */
const MEMORY = 100;

class PolicyGradient implements Learner {
  private readonly shape: Shape;
  private readonly random: Random;
  private readonly rate: number;
  /** By cell. Missing actions hold −∞. */
  private readonly preferences: Float64Array;
  private readonly chances: Float64Array;
  /** By point. */
  private readonly baselines: Float64Array;
  private readonly visits: Int32Array;
  /** The episode so far. */
  private readonly cells: Int32Array;
  private readonly rewards: Float64Array;
  private length = 0;

  constructor({ shape, random, options: { rate } }: LearnerContext<OptionsOf<typeof options>>) {
    const { available, horizon, states } = shape;
    this.shape = shape;
    this.random = random;
    this.rate = rate / rewardWidth(shape);
    this.chances = new Float64Array(cellCount(shape));
    this.preferences = this.chances.map((_, cell) => (available[cell % available.length] ? 0 : -Infinity));
    this.baselines = new Float64Array(horizon * states);
    this.visits = new Int32Array(horizon * states);
    this.cells = new Int32Array(horizon);
    this.rewards = new Float64Array(horizon);
    for (let point = 0; point < horizon * states; point++) this.soften(point);
  }

  act(step: number, state: number): number {
    const { actions, states } = this.shape;
    const first = (step * states + state) * actions;
    let draw = this.random.uniform();
    for (let action = 0; action < actions; action++) {
      draw -= this.chances[first + action];
      if (draw < 0) return action;
    }
    return this.bestAction(step, state);
  }

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    const { states, actions, horizon } = this.shape;
    // A defence may have dropped the last episode's last step.
    if (step < this.length) this.finishEpisode();
    this.cells[this.length] = (step * states + state) * actions + action;
    this.rewards[this.length++] = reward;
    if (next === END || step + 1 === horizon) this.finishEpisode();
  }

  bestAction(step: number, state: number): number {
    const first = (step * this.shape.states + state) * this.shape.actions;
    const row = this.preferences.subarray(first, first + this.shape.actions);
    return row.indexOf(row.reduce((highest, value) => Math.max(highest, value)));
  }

  private finishEpisode(): void {
    const { preferences, chances, baselines, visits } = this;
    const { actions } = this.shape;
    for (let earned = 0; this.length > 0; ) {
      const taken = this.cells[--this.length];
      const point = (taken / actions) | 0;
      earned += this.rewards[this.length];
      const surprise = earned - baselines[point];
      const push = visits[point] === 0 ? 0 : this.rate * surprise;
      visits[point] = Math.min(MEMORY, visits[point] + 1);
      baselines[point] += surprise / visits[point];
      for (let cell = point * actions; cell < (point + 1) * actions; cell++) preferences[cell] -= push * chances[cell];
      preferences[taken] += push;
      this.soften(point);
    }
  }

  private soften(point: number): void {
    const { preferences, chances } = this;
    const [first, end] = [point * this.shape.actions, (point + 1) * this.shape.actions];
    let highest = -Infinity;
    for (let cell = first; cell < end; cell++) highest = Math.max(highest, preferences[cell]);
    let total = 0;
    for (let cell = first; cell < end; cell++) {
      chances[cell] = preferences[cell] === highest ? 1 : Math.exp(preferences[cell] - highest);
      total += chances[cell];
    }
    for (let cell = first; cell < end; cell++) chances[cell] /= total;
  }
}
