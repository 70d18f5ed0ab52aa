import { existsSync } from "node:fs";
import { isStorable, type RunSetup, specOf } from "../experiment/run-spec.ts";
import type { Study } from "../experiment/study.ts";
import type { OutputFolder } from "./output-folder.ts";
import type { RunOutcome } from "./play.ts";
import { Pool } from "./pool.ts";
import { tracePath } from "./trace-file.ts";

export interface ExecutionOptions {
  /** Threads to play on: by default, one for each core. */
  readonly workers?: number;
  /** Told the share of the work that is done. */
  readonly onProgress?: (share: number) => void;
  readonly signal?: AbortSignal;
}

export interface StudyOptions extends ExecutionOptions {
  /** Where runs are stored as they finish, and found again. */
  readonly folder?: OutputFolder;
  readonly trace?: boolean;
}

export interface PlayedRun {
  /** Its index among the study's conditions. */
  readonly condition: number;
  readonly seed: number;
  readonly outcome: RunOutcome;
}

/** How far the workers may get ahead of a slow run. It bounds memory. */
const LOOK_AHEAD = 512;

/** Plays a study, and gives its runs in a fixed order, whichever finishes first. */
export async function* playStudy({ conditions, seeds }: Study, options: StudyOptions = {}): AsyncGenerator<PlayedRun> {
  const { folder, trace, workers, signal, onProgress } = options;
  const allEpisodes = seeds * conditions.reduce((sum, { episodes }) => sum + episodes, 0);
  let episodesDone = 0;
  const onEpisodes = (episodes: number): void => {
    episodesDone += episodes;
    onProgress?.(episodesDone / allEpisodes);
  };
  const scenarios = [...new Set(conditions.map(({ scenario }) => scenario))];
  const pool = new Pool(scenarios, conditions.length * seeds, { workers, signal, onEpisodes });

  async function obtain(setup: RunSetup): Promise<RunOutcome> {
    const store = isStorable(setup) ? folder : undefined;
    const traced = folder && trace ? tracePath(folder.path, setup) : undefined;
    const stored = store?.readRun(specOf(setup));
    if (stored && (traced === undefined || existsSync(traced))) {
      onEpisodes(setup.episodes);
      return stored;
    }
    const outcome = await pool.play(setup, traced);
    if ("curve" in outcome) store?.storeRun(specOf(setup), outcome);
    return outcome;
  }

  const underWay: Promise<PlayedRun>[] = [];
  try {
    for (const [index, condition] of conditions.entries()) {
      for (let seed = 0; seed < seeds; seed++) {
        const run = obtain({ ...condition, seed }).then((outcome) => ({ condition: index, seed, outcome }));
        // A failure is raised when its turn comes.
        run.catch(() => {});
        if (underWay.push(run) >= LOOK_AHEAD) yield await (underWay.shift() as Promise<PlayedRun>);
      }
    }
    for (const run of underWay) yield await run;
    onProgress?.(1);
  } finally {
    pool.close();
  }
}
