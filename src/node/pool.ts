import { availableParallelism, totalmem } from "node:os";
import type { Piscina } from "piscina";
import { InputError, messageOf } from "../errors.ts";
import type { RunSetup } from "../experiment/run-spec.ts";
import type { Scenario } from "../model/scenario.ts";
import { cellCount } from "../model/shape.ts";
import { Batcher } from "./batcher.ts";
import { needsPython } from "./lockstep.ts";
import { distPath } from "./paths.ts";
import { type PlayOptions, play, type RunOutcome } from "./play.ts";
import { toPortable } from "./portable.ts";
import type { Task, WorkerData } from "./worker.ts";

export interface PoolOptions extends PlayOptions {
  /** Threads to play on: by default, one for each core. With 1, runs are played in the calling thread. */
  readonly workers?: number;
}

const BYTES_PER_CELL = 64;
const BYTES_PER_POINT = 64;
const BYTES_PER_OUTCOME = 48;
const LARGEST_BATCH = 256;
const PROGRESS_MILLISECONDS = 100;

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
  private readonly batcher: Batcher;

  constructor(scenarios: readonly Scenario[], runs: number, options: PoolOptions) {
    this.scenarios = scenarios;
    this.options = options;
    const room = scenarios.reduce((least, scenario) => Math.min(least, runsThatFit(scenario)), Infinity);
    this.workers = Math.min(options.workers ?? availableParallelism(), runs, room);
    this.batcher = new Batcher(
      (setups) => this.playTogether(setups),
      Math.min(LARGEST_BATCH, Math.floor(room / this.workers)),
    );
    this.signal = AbortSignal.any([this.closing.signal, ...(options.signal ? [options.signal] : [])]);
    this.signal.addEventListener("abort", () => this.stopThreads());
  }

  async play(setup: RunSetup): Promise<RunOutcome> {
    return needsPython(setup) ? this.batcher.play(setup) : (await this.playTogether([setup]))[0];
  }

  /** Stops whatever is still being played. */
  close(): void {
    this.closing.abort();
  }

  private async playTogether(setups: readonly RunSetup[]): Promise<RunOutcome[]> {
    const { signal } = this;
    const portable = this.workers > 1 ? setups.map(toPortable) : [undefined];
    if (!portable.every((setup) => setup !== undefined)) {
      const outcomes = this.lastHere.then(() => {
        signal.throwIfAborted();
        return play(setups, { ...this.options, signal });
      });
      this.lastHere = outcomes;
      return outcomes;
    }
    signal.throwIfAborted();
    this.threads ??= this.startThreads();
    const task: Task = { scenario: this.scenarios.indexOf(setups[0].scenario), setups: portable };
    try {
      return await (await this.threads).run(task);
    } catch (error) {
      signal.throwIfAborted();
      return setups.map(() => ({ error: `its thread failed: ${messageOf(error)}` }));
    }
  }

  private async startThreads(): Promise<Piscina> {
    const workerData: WorkerData = {
      scenarios: this.scenarios,
      traceFolder: this.options.traceFolder,
      episodes: new BigInt64Array(new SharedArrayBuffer(8)),
    };
    const report = (): void => this.options.onEpisodes?.(Number(Atomics.exchange(workerData.episodes, 0, 0n)));
    this.progressTimer = setInterval(report, PROGRESS_MILLISECONDS);
    const { Piscina } = await import("piscina");
    // Flags of the calling program, such as --input-type, can keep a thread from starting.
    return new Piscina({
      filename: distPath("node/worker.js").href,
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
