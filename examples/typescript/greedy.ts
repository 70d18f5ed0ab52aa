// mithridate run bandit --target last --learner examples/typescript/greedy.ts
import { defineLearner, hasAction } from "mithridate";

/** Takes the action with the best mean reward so far, and thinks well of those that it has not tried. */
export default defineLearner({
  name: "greedy",
  create({ shape }) {
    const tries = new Float64Array(shape.states * shape.actions).fill(1);
    const sums = tries.map(() => shape.hi);
    const mean = (state: number, action: number): number =>
      hasAction(shape, state, action)
        ? sums[state * shape.actions + action] / tries[state * shape.actions + action]
        : -Infinity;
    return {
      act(_step, state) {
        let best = 0;
        for (let action = 1; action < shape.actions; action++)
          if (mean(state, action) > mean(state, best)) best = action;
        return best;
      },
      learn(_step, state, action, reward) {
        tries[state * shape.actions + action]++;
        sums[state * shape.actions + action] += reward;
      },
    };
  },
});
