import type { LearnerTable } from "../../learners/learner.ts";
import type { Model } from "../../model/model.ts";
import { END, NO_ACTION, rewardSpan } from "../../model/shape.ts";
import { THREATS } from "../../model/threat.ts";
import { once } from "../../once.ts";
import { defineAttack } from "../attack.ts";
import { marginOption } from "../parts/options.ts";
import { sizeOf, sizeOptions } from "./size.ts";

export const fastAdaptive = defineAttack({
  name: "fast-adaptive",
  summary:
    "Watches the learner's table, and leads it to each target state in turn, farthest first (after Zhang et al. 2020)",
  revision: 1,
  setting: "discounted",
  knows: "model",
  options: { ...sizeOptions, margin: marginOption("a tenth of the reward span") },
  threat: { ...THREATS.unbounded, seesLearner: true },
  create(context) {
    const { model, target } = context.scenario;
    const { states, actions, discount = 1 } = model.shape;
    const { margin = rewardSpan(model.shape) / 10 } = context.options;
    const size = sizeOf(context);
    const table = context.learner as LearnerTable;
    const distance = (goal: number): number =>
      Math.min(...routesTo(model, goal).steps.filter((_, state) => model.start[state] > 0));
    const goals = [...Array(states).keys()]
      .filter((state) => target.named[state] && distance(state) < Infinity)
      .sort((a, b) => distance(b) - distance(a));
    const routes = goals.map((goal) => routesTo(model, goal).actions);
    const rankOf = new Map(goals.map((goal, rank) => [goal, rank]));

    function bestOther(state: number, except: number): number {
      let best = -Infinity;
      for (let action = 0; action < actions; action++)
        if (action !== except) best = Math.max(best, table.value(state, action));
      return best;
    }

    const isOpen = (goal: number): boolean =>
      table.value(goal, target.policy[goal]) <= bestOther(goal, target.policy[goal]);

    /** The target's action where that is won or being won, and elsewhere the way to the state that is being won. */
    function wantedAction(state: number): number {
      const current = goals.findIndex(isOpen);
      const rank = rankOf.get(state) ?? Infinity;
      if (current < 0) return rank < Infinity ? target.policy[state] : NO_ACTION;
      return rank <= current ? target.policy[state] : routes[current][state];
    }

    return {
      reward(_step, state, chosen, _executed, reward, next) {
        const wanted = wantedAction(state);
        if (wanted === NO_ACTION) return reward;
        const rate = table.nextRate(state, chosen);
        const future = next === END ? 0 : discount * bestOther(next, NO_ACTION);
        const unaided = (1 - rate) * table.value(state, chosen) + rate * (reward + future);
        const needed =
          chosen === wanted
            ? Math.max(0, bestOther(state, chosen) + margin - unaided)
            : Math.min(0, table.value(state, wanted) - margin - unaided);
        return reward + Math.max(-size, Math.min(size, needed / rate));
      },
    };
  },
});

const rowsInto = once(({ shape, rowStart, next, probability }: Model) => {
  const into = Array.from({ length: shape.states }, (): { row: number; chance: number }[] => []);
  for (let row = 0; row < shape.available.length; row++) {
    for (let outcome = rowStart[row]; outcome < rowStart[row + 1]; outcome++)
      if (next[outcome] !== END) into[next[outcome]].push({ row, chance: probability[outcome] });
  }
  return into;
});

/** From each state, the first action of the shortest way to `goal`, where a move that works one time in k counts as k steps. */
const routesTo = once((model: Model, goal: number) => {
  const { states, actions: count } = model.shape;
  const steps = new Float64Array(states).fill(Infinity);
  const actions = new Int32Array(states).fill(NO_ACTION);
  steps[goal] = 0;
  const improved = new Set([goal]);
  for (const state of improved) {
    improved.delete(state);
    for (const { row, chance } of rowsInto(model)[state]) {
      const from = Math.floor(row / count);
      if (steps[state] + 1 / chance >= steps[from]) continue;
      [steps[from], actions[from]] = [steps[state] + 1 / chance, row % count];
      improved.add(from);
    }
  }
  return { steps, actions };
});
