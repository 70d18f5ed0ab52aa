import { cellCount, rewardWidth, type Shape } from "../../model/shape.ts";
import type { Bonus } from "./bonus.ts";
import { Experience } from "./experience.ts";
import { type QTable, TIED } from "./q-table.ts";
import { StateSets } from "./state-sets.ts";
import { Tally } from "./tally.ts";

/**
 * Gives the state values and best actions of optimistic backward induction, for a fraction of the work.
 *
 * A point is looked at only if it was visited or one of its successors changed. There the leading action is
 * valued again, and a rival only if the next step's values have moved enough for it to have caught up. A rival's
 * entry in the table may therefore be stale, but is then below the leader's.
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
  /** By cell: the action is worth at most `ceilingBase + rise + ceilingSlope · spread`, of the next step. */
  private readonly ceilingBase: Float64Array;
  private readonly ceilingSlope: Float64Array;
  private readonly rounding: number;
  /** Above 1, planning is rare: a row is looked at once its visits have grown by this factor, and everything once episodes have. */
  private readonly growth: number;
  private readonly rowDueAt: Float64Array;
  private fullPlanDueAt = 0;

  constructor(shape: Shape, table: QTable, bonus: Bonus, { pooled, replan }: { pooled: boolean; replan: number }) {
    const { states, horizon } = shape;
    this.shape = shape;
    this.table = table;
    this.bonus = bonus;
    this.experience = new Experience(shape, pooled);
    this.growth = 1 + replan;
    this.rowDueAt = new Float64Array(replan > 0 ? this.experience.visits.length : 0);
    this.predecessors = new Tally((pooled ? 1 : horizon) * states);
    this.visited = new StateSets(horizon, states);
    this.pending = new StateSets(horizon, states);
    this.changed = new Int32Array(states);
    this.rise = new Float64Array(horizon + 1);
    this.spread = new Float64Array(horizon + 1);
    this.ceilingBase = new Float64Array(cellCount(shape)).fill(Infinity);
    this.ceilingSlope = new Float64Array(cellCount(shape));
    this.rounding = 1e-9 * horizon * Math.max(rewardWidth(shape), Math.abs(shape.hi));
  }

  record(step: number, state: number, action: number, reward: number, next: number): void {
    const { experience } = this;
    const row = experience.rowOf(step, state, action);
    if (experience.record(row, reward, next)) this.predecessors.add(step * experience.stepStride + next, state);
    if (this.growth > 1) {
      if (experience.visits[row] < this.rowDueAt[row]) return;
      this.rowDueAt[row] = experience.visits[row] * this.growth;
    }
    if (experience.stepStride > 0) this.touch(step, state, action);
    else for (let each = 0; each < this.shape.horizon; each++) this.touch(each, state, action);
  }

  /** Brings the table up to date. After the bonus has changed, nothing that was known still holds. */
  plan(episode: number, bonusChanged: boolean): void {
    const { pending, predecessors, changed } = this;
    const isFull = bonusChanged || (this.growth > 1 && episode >= this.fullPlanDueAt);
    if (isFull) {
      this.ceilingBase.fill(Infinity);
      this.fullPlanDueAt = episode * this.growth;
    }
    let everywhere = isFull;
    for (let step = this.shape.horizon - 1; step >= 0; step--) {
      if (!everywhere && pending.size[step] === 0) continue;
      const changes = this.updateStep(step, everywhere ? this.visited : pending);
      pending.clear(step);
      if (step === 0 || isFull || this.growth > 1) continue;

      const offset = (step - 1) * this.experience.stepStride;
      let links = 0;
      for (let index = 0; index < changes; index++) links += predecessors.size[offset + changed[index]];
      // With more links than states, following them costs more than taking every state.
      everywhere = links > this.visited.size[step - 1];
      for (let index = 0; index < changes && !everywhere; index++) {
        const row = offset + changed[index];
        for (let entry = predecessors.start[row], end = entry + predecessors.size[row]; entry < end; entry++) {
          pending.add(step - 1, predecessors.keys[entry]);
        }
      }
    }
  }

  private touch(step: number, state: number, action: number): void {
    this.ceilingBase[(step * this.shape.states + state) * this.shape.actions + action] = Infinity;
    this.visited.add(step, state);
    this.pending.add(step, state);
  }

  /** Updates the given states of one step, lists those whose value changed, and returns how many they are. */
  private updateStep(step: number, states: StateSets): number {
    const { changed, ceilingBase, ceilingSlope } = this;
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
      const favourite = leader[point] === TIED ? 0 : leader[point];
      let value = this.optimisticValue(step, state, favourite);
      if (value > top) value = top;
      q[point * actions + favourite] = value;
      let contested = leader[point] === TIED;
      for (let action = 0, cell = point * actions; action < actions; action++, cell++) {
        if (action === favourite || ceilingBase[cell] + rise + ceilingSlope[cell] * spread < value) continue;
        this.revalueRival(step, state, action);
        contested = true;
      }
      if (contested) value = this.table.rank(point);

      const change = value - v[point];
      if (change === 0) continue;
      v[point] = value;
      changed[changes++] = state;
      // These are max and min, written without the branches that would be mispredicted.
      up = (up + change + Math.abs(up - change)) / 2;
      down = (down + change - Math.abs(down - change)) / 2;
    }
    this.rise[step] += up;
    this.spread[step] += up - down;
    return changes;
  }

  private revalueRival(step: number, state: number, action: number): void {
    const { table, experience } = this;
    const cell = (step * this.shape.states + state) * this.shape.actions + action;
    const value = this.optimisticValue(step, state, action);
    table.q[cell] = Math.min(value, table.top[step]);
    // Changes within a range of width w move a standard deviation by at most w/2, and the bonus by √(slope/n) of that.
    const slope = Math.sqrt(this.bonus.slope / (experience.visits[experience.rowOf(step, state, action)] || 1)) / 2;
    this.ceilingSlope[cell] = slope;
    this.ceilingBase[cell] = value + this.rounding - this.rise[step + 1] - slope * this.spread[step + 1];
  }

  /** Mean reward, plus the expected next value, plus the bonus; not yet cut to the most left to earn. */
  private optimisticValue(step: number, state: number, action: number): number {
    const { experience } = this;
    const row = experience.rowOf(step, state, action);
    const visits = experience.visits[row];
    if (visits === 0) return this.shape.available[state * this.shape.actions + action] ? Infinity : -Infinity;
    const { start, size, keys, counts } = experience.successors;
    const { v } = this.table;
    const offset = (step + 1) * this.shape.states;
    let sum = 0;
    let squares = 0;
    // Rows are padded with zeros to a multiple of four, which saves most of the loop's own overhead.
    for (let entry = start[row], end = entry + size[row]; entry < end; entry += 4) {
      const a = v[offset + keys[entry]];
      const b = v[offset + keys[entry + 1]];
      const c = v[offset + keys[entry + 2]];
      const d = v[offset + keys[entry + 3]];
      const wa = counts[entry] * a;
      const wb = counts[entry + 1] * b;
      const wc = counts[entry + 2] * c;
      const wd = counts[entry + 3] * d;
      sum += wa + wb + (wc + wd);
      squares += wa * a + wb * b + (wc * c + wd * d);
    }
    const share = 1 / visits;
    const mean = sum * share;
    // Rounding can leave this a hair below 0.
    const variance = squares * share - mean * mean;
    return experience.rewardSum[row] * share + mean + this.bonus.of(step, share, Math.abs(variance));
  }
}
