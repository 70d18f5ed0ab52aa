import { END, type Shape } from "../../model/shape.ts";
import type { Target } from "../../model/target.ts";

/** The part of the target's path that has been seen. A point joins it before any step there is attacked as part of it. */
export class LearntPath {
  private readonly states: number;
  private readonly policy: Int32Array;
  private readonly known: Uint8Array;

  constructor({ states, horizon }: Shape, { policy }: Target) {
    this.states = states;
    this.policy = policy;
    // Wherever an episode is at step 0, the target could be too.
    this.known = new Uint8Array((horizon + 1) * states).fill(1, 0, states);
  }

  has(step: number, state: number): boolean {
    return this.known[step * this.states + state] === 1;
  }

  /** Whether this is the target's own step on its path, which a cheap attack must leave alone. */
  follows(step: number, state: number, action: number): boolean {
    return action === this.policy[step * this.states + state] && this.has(step, state);
  }

  record(step: number, state: number, executed: number, next: number): void {
    if (next !== END && this.follows(step, state, executed)) this.known[(step + 1) * this.states + next] = 1;
  }
}
