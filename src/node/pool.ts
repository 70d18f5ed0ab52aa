import { availableParallelism, totalmem } from "node:os";
import type { Piscina } from "piscina";
import { InputError, messageOf } from "../errors.ts";
import type { RunSetup } from "../experiment/run-spec.ts";
import type { Scenario } from "../model/scenario.ts";
import { cellCount } from "../model/shape.ts";
import { type PlayOptions, play, type RunOutcome } from "./play.ts";
import { toPortable } from "./portable.ts";
import type { Task, WorkerData } from "./worker.ts";

export interface PoolOptions extends Omit<PlayOptions, "tracePath"> {
  /** Threads to play on: by default, one for each core. With 1, runs are played in the calling thread. */
  readonly workers?: number;
}

const BYTES_PER_CELL = 64;
const BYTES_PER_POINT = 64;
const BYTES_PER_OUTCOME = 48;
const PROGRESS_MILLISECONDS = 100;

/** A thread needs compiled code, so this names the build even when the source is what runs. */
const WORKER_URL = new URL("../../dist/node/worker.js", import.meta.url);

/** Plays runs of some scenarios on worker threads, which start when they are first needed. */
export class Pool {
  private readonly scenarios: readonly Scenario[];
  private readonly options: PoolOptions;
  private readonly workers: number;
  private threads: Promise<Piscina> | undefined;
  private progressTimer: NodeJS.Timeout | undefined;
  /** Runs in this thread wait for each other, so that only one has tables at a time. */
  private lastHere: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();
  private readonly signal: AbortSignal;

  constructor(scenarios: readonly Scenario[], runs: number, options: PoolOptions) {
    this.scenarios = scenarios;
    this.options = options;
    this.workers = Math.min(options.workers ?? availableParallelism(), runs, ...scenarios.map(runsThatFit));
    this.signal = AbortSignal.any([this.closing.signal, ...(options.signal ? [options.signal] : [])]);
    this.signal.addEventListener("abort", () => this.stopThreads());
  }

  async play(setup: RunSetup, tracePath?: string): Promise<RunOutcome> {
    const { signal } = this;
    const condition = this.workers > 1 && toPortable(setup);
    if (!condition) {
      const outcome = this.lastHere.then(() => {
        signal.throwIfAborted();
        return play(setup, { tracePath, onEpisodes: this.options.onEpisodes, signal });
      });
      this.lastHere = outcome;
      return outcome;
    }
    signal.throwIfAborted();
    this.threads ??= this.startThreads();
    const task: Task = { scenario: this.scenarios.indexOf(setup.scenario), condition, seed: setup.seed, tracePath };
    try {
      return await (await this.threads).run(task);
    } catch (error) {
      signal.throwIfAborted();
      return { error: `its thread stopped: ${messageOf(error)}` };
    }
  }

  /** Stops whatever is still being played. */
  close(): void {
    this.closing.abort();
  }

  private async startThreads(): Promise<Piscina> {
    const workerData: WorkerData = { scenarios: this.scenarios, episodes: new BigInt64Array(new SharedArrayBuffer(8)) };
    const report = (): void => this.options.onEpisodes?.(Number(Atomics.exchange(workerData.episodes, 0, 0n)));
    this.progressTimer = setInterval(report, PROGRESS_MILLISECONDS);
    const { Piscina } = await import("piscina");
    // Flags of the calling program, such as --input-type, can keep a thread from starting.
    return new Piscina({
      filename: WORKER_URL.href,
      minThreads: this.workers,
      maxThreads: this.workers,
      workerData,
      execArgv: [],
    });
  }

  private async stopThreads(): Promise<void> {
    clearInterval(this.progressTimer);
    await (await this.threads)?.destroy();
  }
}

/** How many runs of a scenario this machine has room for at once. */
function runsThatFit({ model }: Scenario): number {
  const { shape } = model;
  const needed =
    cellCount(shape) * BYTES_PER_CELL +
    shape.horizon * shape.states * BYTES_PER_POINT +
    model.next.length * BYTES_PER_OUTCOME;
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  if (needed <= 0.8 * memory) return Math.floor((0.8 * memory) / needed);
  const gigabytes = (bytes: number): string => `${(bytes / 2 ** 30).toFixed(1)} GB`;
  throw new InputError(
    `the tables would not fit in memory: a run of ${model.name} needs about ${gigabytes(needed)}, and this machine has ${gigabytes(memory)}`,
  );
}
