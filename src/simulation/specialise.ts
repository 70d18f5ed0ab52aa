let callers = 0;

/**
 * Returns `() => loop.playEpisode()` as a function with source of its own.
 *
 * V8 compiles the only closure of a function with that closure's variables as constants. So once a run is long enough
 * to be worth it, its learner, attacker and tables are folded into one piece of machine code. That doubles its speed,
 * and keeps it from depending on which other learners and attackers the thread has met.
 */
export function specialise(loop: { playEpisode(): void }): () => void {
  // The number keeps the engine from seeing the same source twice and sharing the function.
  return new Function("given", `const loop = given; return () => loop.playEpisode(); // ${++callers}`)(loop);
}
