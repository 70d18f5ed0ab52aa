import { setImmediate } from "node:timers/promises";
import { messageOf } from "../../errors.ts";
import { Run, type RunOutcome, type RunResult } from "../../experiment/run.ts";
import type { RunSetup } from "../../experiment/run-spec.ts";
import { TraceFile } from "../store/trace-file.ts";
import { needsPython, playInLockstep } from "./lockstep.ts";
import { allowDeepInlining } from "./tuning.ts";

export interface PlayOptions {
  /** The output folder under which to write every step. */
  readonly traceFolder?: string;
  /** Told how many more episodes have been played. */
  readonly onEpisodes?: (episodes: number) => void;
  readonly signal?: AbortSignal;
}

const SLICE_MILLISECONDS = 50;

/** Plays one run in this thread, or a batch of runs that need Python. */
export async function play(setups: readonly RunSetup[], options: PlayOptions = {}): Promise<RunOutcome[]> {
  const { traceFolder, signal } = options;
  allowDeepInlining();
  const traces: TraceFile[] = [];
  try {
    if (traceFolder !== undefined) for (const setup of setups) traces.push(new TraceFile(traceFolder, setup));
    const tracers = traces.map((trace) => trace.add);
    const outcomes = needsPython(setups[0])
      ? await playInLockstep(setups, tracers, options)
      : [await playInSlices(new Run(setups[0], tracers[0]), options)];
    for (const [index, trace] of traces.entries()) if ("curve" in outcomes[index]) trace.finish();
    return outcomes;
  } catch (error) {
    signal?.throwIfAborted();
    return setups.map(() => ({ error: messageOf(error) }));
  } finally {
    for (const trace of traces) trace.discardIfUnfinished();
  }
}

let lastPause = 0;

/** It stops between slices, so that progress shows and a signal is heard. */
async function playInSlices(run: Run, { onEpisodes, signal }: PlayOptions): Promise<RunResult> {
  while (!run.done) {
    signal?.throwIfAborted();
    const before = run.ledger.episodes;
    run.advanceFor(SLICE_MILLISECONDS);
    onEpisodes?.(run.ledger.episodes - before);
    if (run.done && Date.now() - lastPause < SLICE_MILLISECONDS) break;
    await setImmediate();
    lastPause = Date.now();
  }
  return run.result();
}
