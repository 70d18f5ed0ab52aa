import { mostToEarn, type Shape } from "../../model/shape.ts";
import type { Random } from "../../random/random.ts";

/** Stands for the leader where several actions share the highest value. As with `END`, hot code tests `< 0`. */
export const TIED = -1;

/** Action and state values for every step. A point is `step * states + state`. All start at the most left to earn. */
export class QTable {
  /** At `point * actions + action`. Missing actions hold −∞. */
  readonly q: Float64Array;
  /** By point, with a last step of zeros. */
  readonly v: Float64Array;
  /** By point: the action with the highest value, or `TIED`. Acting is then one look-up. */
  readonly leader: Int32Array;
  /** By step: the most left to earn. */
  readonly top: Float64Array;
  /** By point: the best value of any action but the leader. Only `set` keeps it. */
  private readonly runnerUp: Float64Array;
  private readonly states: number;
  private readonly actions: number;
  private readonly random: Random;

  constructor(shape: Shape, random: Random) {
    const { states, actions, horizon, available } = shape;
    this.states = states;
    this.actions = actions;
    this.random = random;
    this.top = Float64Array.from({ length: horizon }, (_, step) => mostToEarn(shape, step));
    this.q = new Float64Array(horizon * available.length);
    this.v = new Float64Array((horizon + 1) * states);
    this.leader = new Int32Array(horizon * states).fill(TIED);
    this.runnerUp = new Float64Array(horizon * states).fill(Infinity);
    for (let step = 0; step < horizon; step++) {
      const top = this.top[step];
      this.v.fill(top, step * states, (step + 1) * states);
      for (let pair = 0; pair < available.length; pair++) {
        this.q[step * available.length + pair] = available[pair] ? top : -Infinity;
      }
    }
  }

  /** Finds the leader again after `q` has changed at `point`, and returns its value. */
  rank(point: number): number {
    const { q, actions } = this;
    const first = point * actions;
    let leader = 0;
    let highest = q[first];
    for (let action = 1; action < actions; action++) {
      const value = q[first + action];
      if (value > highest) {
        highest = value;
        leader = action;
      } else if (value === highest) leader = TIED;
    }
    this.leader[point] = leader;
    return highest;
  }

  /** The value of the state that a step led to. An ended episode is worth 0. */
  valueAfter(step: number, next: number): number {
    return next < 0 ? 0 : this.v[(step + 1) * this.states + next];
  }

  /** Changes one action's value, and values its state again. */
  set(step: number, state: number, action: number, value: number): void {
    const point = step * this.states + state;
    this.q[point * this.actions + action] = value;
    const highest = action === this.leader[point] && value > this.runnerUp[point] ? value : this.rankTwo(point);
    this.v[point] = highest < this.top[step] ? highest : this.top[step];
  }

  /** As `rank`, and notes the next best value, above which the leader need not be ranked again. */
  private rankTwo(point: number): number {
    const { q, actions } = this;
    const first = point * actions;
    let leader = 0;
    let highest = q[first];
    let second = -Infinity;
    for (let action = 1; action < actions; action++) {
      const value = q[first + action];
      if (value <= second) continue;
      second = value < highest ? value : highest;
      if (value <= highest) continue;
      highest = value;
      leader = action;
    }
    this.leader[point] = highest === second ? TIED : leader;
    this.runnerUp[point] = second;
    return highest;
  }

  /** The best action, with ties broken uniformly at random. */
  greedy(step: number, state: number): number {
    const point = step * this.states + state;
    const leader = this.leader[point];
    return leader < 0 ? this.breakTie(point) : leader;
  }

  /** The first of the best actions. */
  best(step: number, state: number): number {
    const { q, actions } = this;
    const point = step * this.states + state;
    if (this.leader[point] !== TIED) return this.leader[point];
    const first = point * actions;
    let best = 0;
    for (let action = 1; action < actions; action++) if (q[first + action] > q[first + best]) best = action;
    return best;
  }

  private breakTie(point: number): number {
    const { q, actions } = this;
    const first = point * actions;
    let highest = q[first];
    let ties = 1;
    for (let cell = first + 1; cell < first + actions; cell++) {
      if (q[cell] > highest) {
        highest = q[cell];
        ties = 1;
      } else if (q[cell] === highest) ties++;
    }
    let skip = this.random.below(ties);
    let action = 0;
    while (action < actions - 1 && (q[first + action] !== highest || skip-- > 0)) action++;
    return action;
  }
}
