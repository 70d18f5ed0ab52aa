import { existsSync } from "node:fs";
import { z } from "zod";
import { RuleError } from "../errors.ts";
import type { RunResult } from "../experiment/run.ts";
import { isStorable, type RunSetup, specOf } from "../experiment/run-spec.ts";
import type { Scenario } from "../model/scenario.ts";
import type { OutputFolder } from "./output-folder.ts";
import type { RunOutcome } from "./play.ts";
import { Pool } from "./pool.ts";
import { tracePath } from "./trace-file.ts";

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
}

/** About how much will be asked for, to size the pool and the progress bar. */
export interface Workload {
  readonly scenarios: readonly Scenario[];
  readonly runs: number;
  readonly episodes: number;
}

/** Gets each run from the folder if it is stored there, and otherwise plays and stores it. */
export class Player {
  private readonly options: PlayerOptions;
  private readonly workload: Workload;
  private readonly pool: Pool;
  private episodesDone = 0;

  constructor(workload: Workload, options: PlayerOptions) {
    const { workers, signal, folder, trace } = options;
    this.options = options;
    this.workload = workload;
    this.pool = new Pool(workload.scenarios, workload.runs, {
      workers,
      signal,
      traceFolder: trace ? folder?.path : undefined,
      onEpisodes: (episodes) => this.count(episodes),
    });
  }

  async obtain(setup: RunSetup): Promise<RunOutcome> {
    const { folder, trace } = this.options;
    const store = isStorable(setup) ? folder : undefined;
    const traced = folder && trace ? tracePath(folder.path, setup) : undefined;
    const stored = store?.readRun(specOf(setup));
    if (stored && (traced === undefined || existsSync(traced))) {
      this.count(setup.episodes);
      return stored;
    }
    const outcome = await this.pool.play(setup);
    if ("curve" in outcome) store?.storeRun(specOf(setup), outcome);
    return outcome;
  }

  /** For work that cannot go on without every run. */
  readonly play = async (setup: RunSetup): Promise<RunResult> => {
    const outcome = await this.obtain(setup);
    if ("curve" in outcome) return outcome;
    throw new RuleError(`${setup.learner.label} under ${setup.attack.label}, seed ${setup.seed}: ${outcome.error}`);
  };

  close(): void {
    this.pool.close();
  }

  private count(episodes: number): void {
    this.episodesDone += episodes;
    this.options.onProgress?.(Math.min(1, this.episodesDone / this.workload.episodes));
  }
}
