// A model's rows, unpacked. These allocate, so they are not for code that runs at every step.
import type { Outcome } from "./description.ts";
import type { Model } from "./model.ts";
import { END } from "./shape.ts";

export function outcomesOf({ rowStart, next, probability, reward }: Model, row: number): Outcome[] {
  const first = rowStart[row];
  return Array.from(next.subarray(first, rowStart[row + 1]), (to, index) => ({
    probability: probability[first + index],
    next: to === END ? undefined : to,
    reward: reward[first + index],
    terminated: to === END,
  }));
}

/** By next state, or `END`. */
export function chancesOf(model: Model, row: number): Map<number, number> {
  const chances = new Map<number, number>();
  for (const { next = END, probability } of outcomesOf(model, row))
    chances.set(next, (chances.get(next) ?? 0) + probability);
  return chances;
}
