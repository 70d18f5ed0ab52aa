import { setImmediate } from "node:timers/promises";
import { messageOf } from "../errors.ts";
import { Run, type RunResult } from "../experiment/run.ts";
import type { RunSetup } from "../experiment/run-spec.ts";
import { TraceFile } from "./trace-file.ts";
import { allowDeepInlining } from "./tuning.ts";

/** A run that fails is an outcome too, so that the others can go on. */
export type RunOutcome = RunResult | { readonly error: string };

export interface PlayOptions {
  /** Where to write every step. */
  readonly tracePath?: string;
  /** Told how many more episodes have been played. */
  readonly onEpisodes?: (episodes: number) => void;
  readonly signal?: AbortSignal;
}

const SLICE_MILLISECONDS = 50;

/** Plays one run in this thread, in slices, so that progress shows and a stop is heard. */
export async function play(setup: RunSetup, { tracePath, onEpisodes, signal }: PlayOptions = {}): Promise<RunOutcome> {
  allowDeepInlining();
  let trace: TraceFile | undefined;
  try {
    trace = tracePath === undefined ? undefined : new TraceFile(tracePath);
    const run = new Run(setup, trace?.add);
    while (!run.done) {
      signal?.throwIfAborted();
      const before = run.ledger.episodes;
      run.advanceFor(SLICE_MILLISECONDS);
      onEpisodes?.(run.ledger.episodes - before);
      await setImmediate();
    }
    trace?.finish();
    return run.result();
  } catch (error) {
    trace?.discard();
    signal?.throwIfAborted();
    return { error: messageOf(error) };
  }
}
