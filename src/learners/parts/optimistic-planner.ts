import { rewardWidth, type Shape } from "../../model/shape.ts";
import type { Bonus } from "./bonus.ts";
import { Experience } from "./experience.ts";
import { type QTable, TIED } from "./q-table.ts";
import { StateSets } from "./state-sets.ts";
import { Tally } from "./tally.ts";

/** Past this many links for each state, marking predecessors one by one costs more than taking every state. */
const DENSE_LINKS = 3;

/**
 * Gives the state values and best actions of optimistic backward induction, for a fraction of the work.
 *
 * A point is looked at only if it was visited or one of its successors changed. There only the leading action is
 * valued again, as long as the next step's values have moved too little for any rival to have caught up. A rival's
 * entry in the table may therefore be stale, but is always below the leader's.
 */
export class OptimisticPlanner {
  private readonly shape: Shape;
  private readonly table: QTable;
  private readonly bonus: Bonus;
  private readonly experience: Experience;
  /** The states seen to lead to each state, at each step. */
  private readonly predecessors: Tally;
  private readonly visited: StateSets;
  private readonly pending: StateSets;
  /** The states whose value has just changed. */
  private readonly changed: Int32Array;
  /** By step, summed over plans: the largest rise in any value, and the width of the range of changes. */
  private readonly rise: Float64Array;
  private readonly spread: Float64Array;
  /** By point: no rival is worth more than `rivalBase + rise + rivalSlope · spread`, of the next step. */
  private readonly rivalBase: Float64Array;
  private readonly rivalSlope: Float64Array;
  private readonly rounding: number;

  constructor(shape: Shape, table: QTable, bonus: Bonus, pooled: boolean) {
    const { states, horizon } = shape;
    this.shape = shape;
    this.table = table;
    this.bonus = bonus;
    this.experience = new Experience(shape, pooled);
    this.predecessors = new Tally((pooled ? 1 : horizon) * states);
    this.visited = new StateSets(horizon, states);
    this.pending = new StateSets(horizon, states);
    this.changed = new Int32Array(states);
    this.rise = new Float64Array(horizon + 1);
    this.spread = new Float64Array(horizon + 1);
    this.rivalBase = new Float64Array(horizon * states).fill(Infinity);
    this.rivalSlope = new Float64Array(horizon * states);
    this.rounding = 1e-9 * horizon * Math.max(rewardWidth(shape), Math.abs(shape.hi));
  }

  record(step: number, state: number, action: number, reward: number, next: number): void {
    const { experience } = this;
    if (experience.record(experience.rowOf(step, state, action), reward, next)) {
      this.predecessors.add(step * experience.stepStride + next, state);
    }
    if (experience.stepStride > 0) this.touch(step, state, action);
    else for (let each = 0; each < this.shape.horizon; each++) this.touch(each, state, action);
  }

  /** Brings the table up to date. After the bonus has changed, nothing that was known still holds. */
  plan(bonusChanged: boolean): void {
    const { pending, predecessors, changed } = this;
    if (bonusChanged) this.rivalBase.fill(Infinity);
    let everywhere = bonusChanged;
    for (let step = this.shape.horizon - 1; step >= 0; step--) {
      const changes = this.updateStep(step, everywhere ? this.visited : pending);
      pending.clear(step);
      if (step === 0 || bonusChanged) continue;

      const offset = (step - 1) * this.experience.stepStride;
      let links = 0;
      for (let index = 0; index < changes; index++) links += predecessors.size[offset + changed[index]];
      everywhere = links > DENSE_LINKS * this.visited.size[step - 1];
      for (let index = 0; index < changes && !everywhere; index++) {
        const row = offset + changed[index];
        for (let entry = predecessors.start[row], end = entry + predecessors.size[row]; entry < end; entry++) {
          pending.add(step - 1, predecessors.keys[entry]);
        }
      }
    }
  }

  private touch(step: number, state: number, action: number): void {
    const point = step * this.shape.states + state;
    if (this.table.leader[point] !== action) this.rivalBase[point] = Infinity;
    this.visited.add(step, state);
    this.pending.add(step, state);
  }

  /** Updates the given states of one step, lists those whose value changed, and returns how many they are. */
  private updateStep(step: number, states: StateSets): number {
    const { changed, rivalBase, rivalSlope } = this;
    const { q, v, leader } = this.table;
    const { members } = states;
    const { actions } = this.shape;
    const top = this.table.top[step];
    const rise = this.rise[step + 1];
    const spread = this.spread[step + 1];
    const first = step * this.shape.states;
    let changes = 0;
    let up = 0;
    let down = 0;
    for (let index = first, end = first + states.size[step]; index < end; index++) {
      const state = members[index];
      const point = first + state;
      const action = leader[point];
      const rivalCeiling = rivalBase[point] + rise + rivalSlope[point] * spread;
      let value = -Infinity;
      if (action !== TIED && rivalCeiling < top) {
        value = this.optimisticValue(step, state, action);
        if (value > top) value = top;
        q[point * actions + action] = value;
      }
      if (value <= rivalCeiling) value = this.valueAllActions(step, state);

      const change = value - v[point];
      if (change === 0) continue;
      v[point] = value;
      changed[changes++] = state;
      if (change > up) up = change;
      if (change < down) down = change;
    }
    this.rise[step] += up;
    this.spread[step] += up - down;
    return changes;
  }

  private valueAllActions(step: number, state: number): number {
    const { table, experience } = this;
    const { states, actions, available } = this.shape;
    const point = step * states + state;
    const top = table.top[step];
    for (let action = 0; action < actions; action++) {
      if (!available[state * actions + action]) continue;
      const value = this.optimisticValue(step, state, action);
      table.q[point * actions + action] = value < top ? value : top;
    }
    const value = table.rank(point);

    let bestRival = -Infinity;
    let fewestVisits = Infinity;
    for (let action = 0; action < actions; action++) {
      if (action === table.leader[point] || !available[state * actions + action]) continue;
      const visits = experience.visits[experience.rowOf(step, state, action)];
      if (table.q[point * actions + action] > bestRival) bestRival = table.q[point * actions + action];
      if (visits > 0 && visits < fewestVisits) fewestVisits = visits;
    }
    // Changes within a range of width w move a standard deviation by at most w/2, and the bonus by √(slope/n) of that.
    const slope = Math.sqrt(this.bonus.slope / fewestVisits) / 2;
    this.rivalSlope[point] = slope;
    this.rivalBase[point] = bestRival + this.rounding - this.rise[step + 1] - slope * this.spread[step + 1];
    return value;
  }

  /** Mean reward, plus the expected next value, plus the bonus; not yet cut to the most left to earn. */
  private optimisticValue(step: number, state: number, action: number): number {
    const { experience } = this;
    const row = experience.rowOf(step, state, action);
    const visits = experience.visits[row];
    if (visits === 0) return Infinity;
    const { start, size, keys, counts } = experience.successors;
    const { v } = this.table;
    const offset = (step + 1) * this.shape.states;
    let sum = 0;
    let squares = 0;
    for (let entry = start[row], end = entry + size[row]; entry < end; entry++) {
      const value = v[offset + keys[entry]];
      const weighted = counts[entry] * value;
      sum += weighted;
      squares += weighted * value;
    }
    const share = 1 / visits;
    const mean = sum * share;
    const variance = squares * share - mean * mean;
    return experience.rewardSum[row] * share + mean + this.bonus.of(step, share, variance > 0 ? variance : 0);
  }
}
