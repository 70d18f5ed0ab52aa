// A continuing task is a model with a horizon of 1 and a discount, whose one step follows itself.
import { InputError } from "../errors.ts";
import { listSome } from "../input/names.ts";
import type { Model } from "./model.ts";
import { END, NO_ACTION } from "./shape.ts";

/** Sweeps times outcomes, after which an iteration is given up. */
const MOST_WORK = 5e9;
const MOST_SWEEPS = 2e6;

/**
 * Repeats one backward step until nothing moves but for rounding. `backUp` fills the first half of `values` from the
 * second, which holds what each state is worth to the step before: γ·V, or, for average reward, the bias less the gain.
 * Returns the value of the task: the discounted return from the start, or the gain.
 */
export function iterateValues(model: Model, values: Float64Array, backUp: () => void): number {
  const { states, discount = 1, lo, hi } = model.shape;
  const [now, later] = [values.subarray(0, states), values.subarray(states)];
  const counted = [...reachableStates(model).entries()].flatMap(([state, isReached]) => (isReached ? [state] : []));
  const scale = Math.max(Math.abs(lo), Math.abs(hi));
  for (let sweep = 0; sweep < Math.min(MOST_SWEEPS, MOST_WORK / model.next.length); sweep++) {
    backUp();
    let [least, most, size] = [Infinity, -Infinity, scale];
    for (const state of counted) {
      const change = discount * now[state] - later[state];
      [least, most, size] = [Math.min(least, change), Math.max(most, change), Math.max(size, Math.abs(now[state]))];
    }
    if (discount < 1) {
      if (Math.max(most, -least) <= 1e-15 * size)
        return model.start.reduce((sum, chance, state) => sum + chance * now[state], 0);
      for (let state = 0; state < states; state++) later[state] = discount * now[state];
    } else {
      if (most - least <= 1e-13 * size) return (least + most) / 2;
      // Half a step keeps a periodic chain from swinging, and the shift keeps the values from growing.
      for (let state = 0; state < states; state++) later[state] += (now[state] - later[state] - (least + most) / 2) / 2;
    }
  }
  if (discount < 1) throw new InputError("its values do not settle in time; use a discount further from 1");
  const byGain = counted.toSorted((a, b) => now[a] - later[a] - (now[b] - later[b]));
  const [worst, best] = [byGain[0], byGain[byGain.length - 1]].map((state) => model.stateNames[state]);
  throw new InputError(
    `the model is not ergodic: the long-run reward from state ${worst} differs from that from state ${best}`,
  );
}

/** 1 at each state that `policy` can come to from those in `from`, or that any policy can. */
export function reachableStates(model: Model, policy?: Int32Array, from: ArrayLike<number> = model.start): Uint8Array {
  const { states, actions } = model.shape;
  const reached = Uint8Array.from(from, (chance) => Number(chance > 0));
  const queue = [...Array(states).keys()].filter((state) => reached[state]);
  for (const state of queue) {
    if (policy?.[state] === NO_ACTION) continue;
    const row = state * actions + (policy?.[state] ?? 0);
    for (const next of model.next.subarray(model.rowStart[row], model.rowStart[row + (policy ? 1 : actions)])) {
      if (next === END || reached[next]) continue;
      reached[next] = 1;
      queue.push(next);
    }
  }
  return reached;
}

export function requireEndless({ next, rowStart, shape, stateNames }: Model): void {
  const ending = next.indexOf(END);
  if (ending < 0) return;
  const state = Math.floor((rowStart.findIndex((first) => first > ending) - 1) / shape.actions);
  throw new InputError(`the model is not ergodic: episodes end from state ${stateNames[state]}`);
}

/** Refuses a policy that cannot come to every state: from the start if there is a discount, and else from every other. */
export function requireErgodic(model: Model, policy: Int32Array): void {
  const { states, discount } = model.shape;
  const origins = discount === 1 ? [...Array(states).keys()] : [undefined];
  for (const origin of origins) {
    const reached = reachableStates(
      model,
      policy,
      origin === undefined ? model.start : model.start.map((_, state) => Number(state === origin)),
    );
    const missed = model.stateNames.filter((_, state) => !reached[state] && policy[state] !== NO_ACTION);
    const from = origin === undefined ? "the start" : `state ${model.stateNames[origin]}`;
    if (missed.length > 0)
      throw new InputError(
        `the model is not ergodic: from ${from}, the target never comes to the states ${listSome(missed)}`,
      );
  }
}

/** The long-run share of time that `policy` spends in each state; with a discount, weighted by it from the start. */
export function stationaryDistribution(model: Model, policy: Int32Array): Float64Array {
  const { actions, discount = 1 } = model.shape;
  const { rowStart, next, probability, start } = model;
  let shares = start.slice();
  for (let sweep = 0; sweep < Math.min(MOST_SWEEPS, MOST_WORK / next.length); sweep++) {
    // Staying put half the time changes no long-run share, and keeps a periodic chain from swinging.
    const moved = shares.map((share, state) => (share + (1 - discount) * start[state]) / 2);
    for (const [state, share] of shares.entries()) {
      const row = state * actions + policy[state];
      for (let outcome = rowStart[row]; share > 0 && outcome < rowStart[row + 1]; outcome++) {
        if (next[outcome] !== END) moved[next[outcome]] += (discount * share * probability[outcome]) / 2;
      }
    }
    const isSettled = moved.every((share, state) => Math.abs(share - shares[state]) < 1e-15);
    shares = moved;
    if (isSettled) break;
  }
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}
