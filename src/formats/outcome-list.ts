import { InputError } from "../errors.ts";
import type { ModelDescription, Outcome } from "../model/description.ts";
import { checkOutcomeCount, checkSize } from "../model/limits.ts";
import { END } from "../model/shape.ts";

/** Outcomes in any order, as parallel lists. `next` is `END` for one that ends the episode. */
export interface OutcomeList {
  /** Left out where the model does not vary by step. */
  readonly step?: ArrayLike<number>;
  readonly state: ArrayLike<number>;
  readonly action: ArrayLike<number>;
  readonly next: ArrayLike<number>;
  readonly probability: ArrayLike<number>;
  readonly reward: ArrayLike<number>;
}

/** Sorts a list of outcomes into rows, in time proportional to its length. */
export function groupOutcomes(
  list: OutcomeList,
  states: number,
  actions: number,
): Pick<ModelDescription, "outcomes" | "steps"> {
  const { length } = list.state;
  if (length === 0) throw new InputError("it lists no outcomes");
  checkOutcomeCount(length);
  let steps = 1;
  for (let index = 0; list.step && index < length; index++) steps = Math.max(steps, list.step[index] + 1);
  checkSize({ horizon: steps, states, actions });
  const firstInRow = new Int32Array(steps * states * actions).fill(-1);
  const following = new Int32Array(length);
  for (let index = length - 1; index >= 0; index--) {
    const row = ((list.step?.[index] ?? 0) * states + list.state[index]) * actions + list.action[index];
    following[index] = firstInRow[row];
    firstInRow[row] = index;
  }
  return {
    steps: list.step ? steps : undefined,
    outcomes(state, action, step) {
      const outcomes: Outcome[] = [];
      for (let index = firstInRow[(step * states + state) * actions + action]; index >= 0; index = following[index]) {
        const terminated = list.next[index] === END;
        const next = terminated ? undefined : list.next[index];
        outcomes.push({ probability: list.probability[index], next, reward: list.reward[index], terminated });
      }
      return outcomes.length > 0 ? outcomes : null;
    },
  };
}
