import { InputError } from "../errors.ts";
import { foldName } from "../input/names.ts";
import type { ModelDescription, ModelOverrides } from "../model/description.ts";
import { checkSize } from "../model/limits.ts";
import { readDense } from "./dense.ts";
import { type NumpyArray, readNpz, toNested } from "./numpy.ts";

/** Short names that people give these arrays. */
const SHORT_NAMES = new Map([
  ["p", "transitions"],
  ["t", "transitions"],
  ["r", "rewards"],
  ["start", "initial"],
  ["h", "horizon"],
]);

/** Reads the dense form from a NumPy archive. */
export function readNpzModel(bytes: Uint8Array, overrides: ModelOverrides): ModelDescription {
  const arrays = Object.fromEntries(
    Object.entries(readNpz(bytes)).map(([name, array]) => [SHORT_NAMES.get(foldName(name)) ?? foldName(name), array]),
  );
  const { transitions, rewards, sigma, ...others } = arrays;
  if (!transitions)
    throw new InputError(
      `it needs arrays named transitions and rewards, or P and R, but has ${Object.keys(arrays).join(", ") || "none"}`,
    );
  const [outer, inner, states] = transitions.shape.slice(-3);
  if (states === undefined)
    throw new InputError(`transitions has ${transitions.shape.length} axes, but needs 3, or 4 with the step first`);
  const actions = outer === states ? inner : outer;
  checkSize({ horizon: transitions.shape.length > 3 ? transitions.shape[0] : 1, states, actions });
  if (outer === inner && outer > 1 && !others.axes && !overrides.axes) {
    throw new InputError(
      "there are as many actions as states, so say which axis comes first: --axes state-action or --axes action-state",
    );
  }
  const record = Object.fromEntries(Object.entries(others).map(([name, array]) => [name, toNested(array)]));
  if (sigma) record.noise = { gaussian: toNested(sigma) };
  if (typeof record.initial === "number")
    record.initial = Array.from({ length: states }, (_, state) => Number(state === record.initial));
  const pay = rewards && rewardsOf(rewards, transitions, actions, overrides.horizon ?? record.horizon);
  return readDense({ ...record, transitions: toNested(transitions, true), ...pay }, overrides);
}

/** Rewards by state, by state and action in either order, by transition, or by step, told apart by their shape. */
function rewardsOf(rewards: NumpyArray, transitions: NumpyArray, actions: number, horizon: unknown): object {
  const states = transitions.shape.at(-1) as number;
  const nested = toNested(rewards, true) as Float64Array[];
  const shape = rewards.shape.join();
  if (shape === `${states}`) return { rewards: Array.from(nested, (reward) => Array(actions).fill(reward)) };
  if (shape === `${actions},${states}` && actions !== states)
    return { rewards: Array.from(nested[0], (_, state) => nested.map((row) => row[state])) };
  if (shape !== transitions.shape.join()) return { rewards: nested };
  if (shape === `${horizon},${states},${actions}` && states > 1) {
    throw new InputError(
      "rewards could be by transition or by step. Name them transitionRewards, or give transitions a step axis too",
    );
  }
  return { transitionRewards: nested };
}
