import type { Shape } from "../../model/shape.ts";
import { fixedFloats, fixedIntegers } from "../../tables.ts";
import { Agenda } from "./agenda.ts";
import type { Bonus } from "./bonus.ts";
import { Ceilings } from "./ceilings.ts";
import { Experience } from "./experience.ts";
import { NO_ROW, OptimisticValues } from "./optimistic-values.ts";
import { type QTable, TIED } from "./q-table.ts";
import { Tally } from "./tally.ts";

/**
 * Gives the state values and best actions of optimistic backward induction, for a fraction of the work.
 *
 * A point is looked at only if it was visited or one of its successors changed. There the leading action is
 * valued again, and a rival only if the next step's values have moved enough for it to have caught up. So the table's
 * `v` and `leader` are exact, but its `q` only where actions are tied.
 */
export class OptimisticPlanner {
  private readonly shape: Shape;
  private readonly table: QTable;
  private readonly bonus: Bonus;
  private readonly experience: Experience;
  private readonly values: OptimisticValues;
  private readonly ceilings: Ceilings;
  /** The states seen to lead to each state, at each step. */
  private readonly predecessors: Tally;
  private readonly agenda: Agenda;
  // Of the step being planned: new values by state, the cells that may take the lead, and the states that changed.
  private readonly fresh: Float64Array;
  private readonly challengers: Int32Array;
  private readonly changed: Int32Array;
  /** Above 1, planning is rare: a row is looked at once its visits have grown by this factor, and everything once episodes have. */
  private readonly growth: number;
  private readonly rowDueAt: Float64Array;
  private fullPlanDueAt = 0;

  constructor(
    shape: Shape,
    table: QTable,
    bonus: Bonus,
    { pooled, replan, episodes }: { pooled: boolean; replan: number; episodes: number },
  ) {
    const { states, actions, horizon } = shape;
    this.shape = shape;
    this.table = table;
    this.bonus = bonus;
    this.experience = new Experience(shape, pooled);
    this.values = new OptimisticValues(shape, this.experience, bonus, table, replan > 0 ? 0 : episodes * horizon);
    this.ceilings = new Ceilings(shape);
    this.predecessors = new Tally((pooled ? 1 : horizon) * states);
    this.agenda = new Agenda(horizon, states);
    this.fresh = fixedFloats(states);
    this.challengers = fixedIntegers(states * actions);
    this.changed = fixedIntegers(states);
    this.growth = 1 + replan;
    this.rowDueAt = new Float64Array(replan > 0 ? this.experience.visits.length : 0);
  }

  record(step: number, state: number, action: number, reward: number, next: number): void {
    const { experience } = this;
    const row = experience.rowOf(step, state, action);
    if (experience.record(row, reward, next)) this.predecessors.add(step * experience.stepStride + next, state);
    if (this.growth > 1) {
      if (experience.visits[row] < this.rowDueAt[row]) return;
      this.rowDueAt[row] = experience.visits[row] * this.growth;
    }
    if (experience.stepStride > 0) this.touch(step, state, action, next);
    else for (let each = 0; each < this.shape.horizon; each++) this.touch(each, state, action, next);
  }

  /** Brings the table up to date. After the bonus has changed, nothing that was known still holds. */
  plan(episode: number, bonusChanged: boolean): void {
    const { agenda } = this;
    const isRare = this.growth > 1;
    const isFull = bonusChanged || episode >= this.fullPlanDueAt;
    if (isFull) {
      this.ceilings.forgetAll();
      this.values.reset();
      this.fullPlanDueAt = episode * (isRare ? this.growth : 2);
    }
    for (let step = this.shape.horizon - 1; step >= 0; step--) {
      if (isFull) agenda.addAllVisited(step);
      if (agenda.due[step] === 0) continue;
      const changes = this.planStep(step, agenda.order, agenda.due[step]);
      agenda.clear(step);
      if (step > 0 && !isFull && !isRare) this.passBack(step - 1, changes);
    }
  }

  private touch(step: number, state: number, action: number, next: number): void {
    const point = step * this.shape.states + state;
    if (this.experience.rowOf(step, state, action) === this.values.leadingRow[point]) {
      this.values.noteLeaderVisit(step, state, next);
    } else this.ceilings.forget(point * this.shape.actions + action);
    this.agenda.add(step, state);
  }

  /** Makes due the states at `step` that lead to a changed one, or all of them if that would cost less. */
  private passBack(step: number, changes: number): void {
    const { agenda, predecessors, changed } = this;
    const offset = step * this.experience.stepStride;
    let links = 0;
    for (let index = 0; index < changes && links <= agenda.visited[step]; index++) {
      links += predecessors.size[offset + changed[index]];
    }
    if (links > agenda.visited[step]) {
      agenda.addAllVisited(step);
      return;
    }
    for (let index = 0; index < changes; index++) {
      const row = offset + changed[index];
      for (let entry = predecessors.start[row], end = entry + predecessors.size[row]; entry < end; entry++) {
        agenda.add(step, predecessors.keys[entry]);
      }
    }
  }

  /** Returns how many values changed. Each stage has its own loop, so that one state need not wait for the last. */
  private planStep(step: number, members: Int32Array, count: number): number {
    const { fresh, challengers } = this;
    const { states, actions } = this.shape;
    this.values.ofLeaders(step, members, count, fresh);
    const total = this.ceilings.challengers(step, members, count, fresh, challengers);
    // The list is used again for the states whose leader was caught. A state's cells are next to each other in it.
    let upsets = 0;
    for (let index = 0; index < total; index++) {
      const point = (challengers[index] / actions) | 0;
      const state = point - step * states;
      const hasCaughtUp = this.revalue(step, state, challengers[index] - point * actions) >= fresh[state];
      if (hasCaughtUp && (upsets === 0 || challengers[upsets - 1] !== state)) challengers[upsets++] = state;
    }
    for (let index = 0; index < upsets; index++) this.findLeader(step, challengers[index]);
    return this.commit(step, members, count);
  }

  /** Returns the action's new value. */
  private revalue(step: number, state: number, action: number): number {
    const { q, top } = this.table;
    const cell = (step * this.shape.states + state) * this.shape.actions + action;
    const row = this.experience.rowOf(step, state, action);
    const visits = this.experience.visits[row];
    // An untried action keeps the value that it started with.
    if (visits === 0) this.ceilings.set(step, cell, q[cell], 0);
    else {
      const value = this.values.ofRow(step, row);
      this.ceilings.set(step, cell, value, this.bonus.steepness(visits));
      q[cell] = value < top[step] ? value : top[step];
    }
    return q[cell];
  }

  private findLeader(step: number, state: number): void {
    const { table, experience } = this;
    const point = step * this.shape.states + state;
    const first = point * this.shape.actions;
    if (this.values.leadingRow[point] !== NO_ROW) {
      table.q[first + table.leader[point]] = this.fresh[state];
      this.ceilings.forget(first + table.leader[point]);
    }
    this.fresh[state] = table.rank(point);
    const leader = table.leader[point];
    const row = experience.rowOf(step, state, leader);
    const isLed = leader !== TIED && experience.visits[row] > 0;
    this.values.setLeader(step, state, isLed ? row : NO_ROW);
    if (isLed) this.ceilings.exempt(first + leader);
  }

  /** Moves the fresh values into the table, lists the states whose value changed, and returns how many they are. */
  private commit(step: number, members: Int32Array, count: number): number {
    const { v } = this.table;
    const first = step * this.shape.states;
    let changes = 0;
    let up = 0;
    let down = 0;
    for (let index = first; index < first + count; index++) {
      const state = members[index];
      const value = this.fresh[state];
      const change = value - v[first + state];
      if (change === 0) continue;
      v[first + state] = value;
      this.changed[changes++] = state;
      // These are max and min, written without the branches that would be mispredicted.
      up = (up + change + Math.abs(up - change)) / 2;
      down = (down + change - Math.abs(down - change)) / 2;
    }
    this.ceilings.noteChanges(step, down, up);
    return changes;
  }
}
