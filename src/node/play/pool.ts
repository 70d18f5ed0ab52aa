import type { Piscina } from "piscina";
import { messageOf } from "../../errors.ts";
import type { RunOutcome } from "../../experiment/run.ts";
import type { RunSetup } from "../../experiment/run-spec.ts";
import { distPath } from "../paths.ts";
import { type PlayOptions, play } from "./play.ts";
import { scenarioKey, toPortable } from "./portable.ts";
import type { Task, WorkerData } from "./thread.ts";

/** Somewhere to have runs played. */
export interface Executor {
  /** Plays one run, or a batch that needs Python. */
  play(setups: readonly RunSetup[]): Promise<RunOutcome[]>;
  /** Stops whatever is still being played. */
  close(): Promise<void>;
}

export interface PoolOptions extends PlayOptions {
  /** With 0, runs are played in the calling thread. */
  readonly threads: number;
}

const PROGRESS_MILLISECONDS = 100;

/** Plays runs on worker threads, which start when they are first needed. */
export class Pool implements Executor {
  private readonly options: PoolOptions;
  private threads: Promise<Piscina> | undefined;
  private progressTimer: NodeJS.Timeout | undefined;
  /** Runs in this thread wait for each other, so that only one has tables at a time. */
  private lastHere: Promise<unknown> = Promise.resolve();
  /** A task waits here for a free thread, so that one that is sent again goes straight back to the thread that refused it. */
  private readonly waiting: (() => void)[] = [];
  private busy = 0;
  private readonly closing = new AbortController();
  private readonly signal: AbortSignal;
  private stopping: Promise<void> | undefined;

  constructor(options: PoolOptions) {
    this.options = options;
    this.signal = AbortSignal.any([this.closing.signal, ...(options.signal ? [options.signal] : [])]);
    this.signal.addEventListener("abort", () => {
      this.stopping = this.stopThreads();
    });
  }

  async play(setups: readonly RunSetup[]): Promise<RunOutcome[]> {
    const { signal } = this;
    const portable = this.options.threads > 0 ? setups.map(toPortable) : [undefined];
    if (!portable.every((setup) => setup !== undefined)) return this.playHere(setups);
    if (this.busy++ >= this.options.threads) await new Promise<void>((resume) => this.waiting.push(resume));
    try {
      signal.throwIfAborted();
      this.threads ??= this.startThreads();
      const threads = await this.threads;
      // A scenario can be large, so it is sent only to a thread that says it lacks it.
      const task: Task = { key: scenarioKey(setups[0].scenario), setups: portable };
      return (await threads.run(task)) ?? (await threads.run({ ...task, scenario: setups[0].scenario }));
    } catch (error) {
      signal.throwIfAborted();
      return setups.map(() => ({ error: `its thread failed: ${messageOf(error)}` }));
    } finally {
      this.busy--;
      this.waiting.shift()?.();
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.stopping;
  }

  private playHere(setups: readonly RunSetup[]): Promise<RunOutcome[]> {
    const { signal } = this;
    const outcomes = this.lastHere.then(() => {
      signal.throwIfAborted();
      return play(setups, { ...this.options, signal });
    });
    this.lastHere = outcomes;
    return outcomes;
  }

  private async startThreads(): Promise<Piscina> {
    const { threads, traceFolder, onEpisodes } = this.options;
    const workerData: WorkerData = { traceFolder, episodes: new BigInt64Array(new SharedArrayBuffer(8)) };
    this.progressTimer = setInterval(
      () => onEpisodes?.(Number(Atomics.exchange(workerData.episodes, 0, 0n))),
      PROGRESS_MILLISECONDS,
    );
    const { Piscina } = await import("piscina");
    // Flags of the calling program, such as --input-type, can keep a thread from starting.
    return new Piscina({
      filename: distPath("node/play/thread.js").href,
      minThreads: threads,
      maxThreads: threads,
      workerData,
      execArgv: [],
      recordTiming: false,
    });
  }

  private async stopThreads(): Promise<void> {
    clearInterval(this.progressTimer);
    await (await this.threads)?.destroy();
  }
}
