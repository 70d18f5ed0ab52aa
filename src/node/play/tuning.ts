import { setFlagsFromString } from "node:v8";

let isTuned = false;

/**
 * Lets V8 inline a whole step, through learner, channel, attacker and environment, which `specialise` depends on.
 * Its usual allowance runs out about half way. The setting covers the process, and changes nothing but speed.
 */
export function allowDeepInlining(): void {
  if (isTuned) return;
  isTuned = true;
  setFlagsFromString("--max-inlined-bytecode-size=1000");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=20000");
  setFlagsFromString("--max-inlined-bytecode-size-absolute=40000");
  // V8 counts calls early in a run, and would leave out what a learner does mostly later.
  setFlagsFromString("--min-inlining-frequency=0.01");
}
