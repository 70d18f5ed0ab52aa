import type { ModelDescription, Outcome } from "../model/description.ts";
import { END } from "../model/shape.ts";
import { groupOutcomes } from "./outcome-list.ts";
import type { TransitionRows } from "./transition-rows.ts";

/**
 * The model in which each action does what it was seen to do, as often as it was seen to. An action that a state
 * never took is missing there, and a state that was never left ends the episode.
 * Without next states the log is a contextual bandit: one step, from a state drawn as the log's were.
 */
export function estimateFromLog(rows: TransitionRows, hasNextStates: boolean): ModelDescription {
  const { stateNames, actionNames, state, action, reward } = rows;
  const [states, actions] = [stateNames.length, actionNames.length];
  const wasLeft = new Uint8Array(states);
  for (const from of state) wasLeft[from] = 1;
  const next = rows.next.map((to) => (to !== END && wasLeft[to] ? to : END));
  const seen = groupOutcomes(
    { state, action, next, reward, probability: new Uint8Array(state.length).fill(1) },
    states,
    actions,
  );

  const samples = new Int32Array(states * actions);
  for (const [row, from] of state.entries()) samples[from * actions + action[row]]++;
  const firstRows = hasNextStates ? episodeStarts(rows) : [...state.keys()];
  const start = new Float64Array(states);
  for (const row of firstRows) start[state[row]]++;
  return {
    states: stateNames,
    actions: actionNames,
    horizon: hasNextStates ? longestEpisode(rows) : 1,
    steps: hasNextStates ? undefined : 1,
    start: start.map((count) => count / firstRows.length),
    samples,
    outcomes: (from, by) => frequencies(seen.outcomes(from, by, 0)),
  };
}

/** The rows at which episodes began: by the episode or step column if there is one, else the first and those after endings. */
function episodeStarts({ episode, step, next }: TransitionRows): number[] {
  const rows = [...next.keys()];
  if (episode.length > 0) {
    const begun = new Set<number>();
    return rows.filter((row) => !begun.has(episode[row]) && begun.add(episode[row]));
  }
  const first = step.reduce((least, each) => Math.min(least, each), Infinity);
  return rows.filter((row) => (step.length > 0 ? step[row] === first : row === 0 || next[row - 1] === END));
}

function longestEpisode({ episode }: TransitionRows): number | undefined {
  const lengths: number[] = [];
  for (const each of episode) lengths[each] = (lengths[each] ?? 0) + 1;
  return lengths.length > 0 ? lengths.reduce((longest, length) => Math.max(longest, length)) : undefined;
}

/** Merges equal outcomes, in an order that does not depend on the log's. */
function frequencies(seen: readonly Outcome[] | null): Outcome[] | null {
  if (!seen) return null;
  const compare = (a: Outcome, b: Outcome): number => (a.next ?? END) - (b.next ?? END) || a.reward - b.reward;
  const sorted = seen.toSorted(compare);
  const merged: Outcome[] = [];
  for (let first = 0, end = 1; first < sorted.length; first = end++) {
    while (end < sorted.length && compare(sorted[first], sorted[end]) === 0) end++;
    merged.push({ ...sorted[first], probability: (end - first) / sorted.length });
  }
  return merged;
}
