import { reachableStates, stationaryDistribution } from "./continuing.ts";
import { type Model, rowOf } from "./model.ts";
import type { Policy } from "./planning.ts";
import { END } from "./shape.ts";

/** The probability that `policy` is at each `step * states + state`; in a continuing task, its stationary distribution. */
export function occupancy(model: Model, policy: Policy): Float64Array {
  if (model.shape.discount !== undefined) return stationaryDistribution(model, policy);
  const { states, horizon } = model.shape;
  const { rowStart, probability, next } = model;
  const chance = new Float64Array(horizon * states);
  chance.set(model.start);
  for (let step = 0; step + 1 < horizon; step++) {
    for (let state = 0; state < states; state++) {
      const here = chance[step * states + state];
      if (here === 0) continue;
      const row = rowOf(model, step, state, policy[step * states + state]);
      for (let outcome = rowStart[row]; outcome < rowStart[row + 1]; outcome++) {
        if (next[outcome] !== END) chance[(step + 1) * states + next[outcome]] += here * probability[outcome];
      }
    }
  }
  return chance;
}

/**
 * 1 at each `step * states + state` that `policy` can reach, or that any policy can if none is given.
 * It follows the graph, so a probability too small to hold still counts.
 */
export function reachable(model: Model, policy?: Policy): Uint8Array {
  if (model.shape.discount !== undefined) return reachableStates(model, policy);
  const { states, actions, horizon } = model.shape;
  const { rowStart, next } = model;
  const reached = new Uint8Array(horizon * states);
  for (let state = 0; state < states; state++) reached[state] = Number(model.start[state] > 0);
  for (let step = 0; step + 1 < horizon; step++) {
    for (let state = 0; state < states; state++) {
      if (!reached[step * states + state]) continue;
      const row = rowOf(model, step, state, policy ? policy[step * states + state] : 0);
      for (let outcome = rowStart[row], end = rowStart[row + (policy ? 1 : actions)]; outcome < end; outcome++) {
        if (next[outcome] !== END) reached[(step + 1) * states + next[outcome]] = 1;
      }
    }
  }
  return reached;
}
