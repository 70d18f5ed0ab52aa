import { z } from "zod";
import { RuleError } from "../../errors.ts";
import type { RunOutcome, RunResult } from "../../experiment/run.ts";
import { isStorable, type RunSetup, runId, specOf } from "../../experiment/run-spec.ts";
import type { Scenario } from "../../model/scenario.ts";
import type { OutputFolder } from "../store/output-folder.ts";
import { traceName } from "../store/trace-file.ts";
import { Batcher } from "./batcher.ts";
import { capacityFor } from "./capacity.ts";
import { needsPython } from "./lockstep.ts";
import { type Executor, Pool } from "./pool.ts";

export interface ExecutionOptions {
  /** Threads to play on: by default, one for each core. With 1, runs are played in the calling thread. */
  readonly workers?: number;
  /** A folder for the report, the tables and the stored runs. Nothing is written without one. */
  readonly out?: string;
  /** Told the share of the work that is done. */
  readonly onProgress?: (share: number) => void;
  readonly signal?: AbortSignal;
}

export const executionSchema = z.object({
  workers: z.int().min(1).max(1024).optional(),
  out: z.string().min(1).optional(),
});

export interface PlayerOptions extends Omit<ExecutionOptions, "out"> {
  /** Where runs are stored as they finish, and found again. */
  readonly folder?: OutputFolder;
  readonly trace?: boolean;
  readonly queue?: string;
  readonly onNotice?: (notice: string) => void;
}

/** About how much will be asked for, to size the pool and the progress bar. */
export interface Workload {
  readonly scenarios: readonly Scenario[];
  readonly runs: number;
  readonly episodes: number;
}

/** How many runs Python is asked about at once. */
export const LARGEST_BATCH = 256;

/** Gets each run from the folder if it is stored there, and otherwise has it played and stores it. */
export class Player {
  private readonly options: PlayerOptions;
  private readonly executor: Executor;
  private readonly batcher: Batcher;
  private readonly onEpisodes: (episodes: number) => void;

  static async open(workload: Workload, options: PlayerOptions): Promise<Player> {
    const { signal, folder, trace, queue, onNotice, onProgress } = options;
    let done = 0;
    const onEpisodes = (episodes: number): void => {
      done += episodes;
      onProgress?.(Math.min(1, done / workload.episodes));
    };
    const { workers, runsEach } = capacityFor(workload.scenarios, workload.runs, options.workers);
    const executor =
      queue === undefined
        ? new Pool({
            threads: workers > 1 ? workers : 0,
            signal,
            onEpisodes,
            traceFolder: trace ? folder?.path : undefined,
          })
        : await (await import("./queue/coordinator.ts")).Coordinator.open(queue, { signal, onEpisodes, onNotice });
    return new Player(options, executor, Math.min(LARGEST_BATCH, runsEach), onEpisodes);
  }

  /** Lends `work` a player. */
  static async use<T>(workload: Workload, options: PlayerOptions, work: (player: Player) => Promise<T>): Promise<T> {
    const player = await Player.open(workload, options);
    try {
      return await work(player);
    } finally {
      await player.close();
    }
  }

  private constructor(
    options: PlayerOptions,
    executor: Executor,
    largestBatch: number,
    onEpisodes: (episodes: number) => void,
  ) {
    this.options = options;
    this.executor = executor;
    this.batcher = new Batcher((setups) => executor.play(setups), largestBatch);
    this.onEpisodes = onEpisodes;
  }

  async obtain(setup: RunSetup): Promise<RunOutcome> {
    const { folder, trace } = this.options;
    if (!folder || !isStorable(setup)) return this.playAfresh(setup);
    const spec = specOf(setup);
    const id = runId(spec);
    const stored = folder.readRun(id);
    if (stored && (!trace || folder.has(traceName(setup)))) {
      this.onEpisodes(setup.episodes);
      return stored;
    }
    const outcome = await this.playAfresh(setup);
    if (!stored) folder.storeRun(id, spec, outcome);
    return outcome;
  }

  /** For work that cannot go on without every run. */
  readonly play = async (setup: RunSetup): Promise<RunResult> => {
    const outcome = await this.obtain(setup);
    if ("curve" in outcome) return outcome;
    throw new RuleError(`${setup.learner.label} under ${setup.attack.label}, seed ${setup.seed}: ${outcome.error}`);
  };

  close(): Promise<void> {
    return this.executor.close();
  }

  private async playAfresh(setup: RunSetup): Promise<RunOutcome> {
    return needsPython(setup) ? this.batcher.play(setup) : (await this.executor.play([setup]))[0];
  }
}
