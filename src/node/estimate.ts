import { runId, specOf } from "../experiment/run-spec.ts";
import { scenariosOf } from "../experiment/study.ts";
import { loadStudy } from "./load/study.ts";
import { capacityFor } from "./play/capacity.ts";
import { needsPython } from "./play/lockstep.ts";
import { play } from "./play/play.ts";
import { LARGEST_BATCH } from "./play/player.ts";
import { runsOf } from "./play/study.ts";
import { type RunOptions, splitRunOptions } from "./run.ts";
import { runName, StoredResults } from "./store/stored-results.ts";

export interface StudyEstimate {
  readonly combinations: number;
  readonly runs: number;
  /** How many of those are in the output folder already. */
  readonly stored: number;
  readonly workers: number;
  /** For the rest, on this machine. */
  readonly seconds: number;
}

const MOST_SAMPLES = 24;
const SECONDS_IN_ALL = 4;

/** Checks a study and counts its runs. It times the start of a sample of them, and writes nothing. */
export async function estimate(options: RunOptions): Promise<StudyEstimate> {
  const { input, out, execution } = splitRunOptions(options);
  const study = await loadStudy(input);
  const folder = out === undefined ? undefined : new StoredResults(out);
  const left = study.conditions.map(() => 0);
  let runs = 0;
  for (const { condition, seed } of runsOf(study, execution.shard)) {
    runs++;
    if (!folder?.has(runName(runId(specOf({ ...study.conditions[condition], seed }))))) left[condition]++;
  }

  // Steps of the golden ratio spread the sample over every axis of the grid, where even steps could follow one.
  const open = [...left.keys()].filter((condition) => left[condition] > 0);
  const sample =
    open.length <= MOST_SAMPLES
      ? open
      : Array.from({ length: MOST_SAMPLES }, (_, at) => open[Math.floor(((at * 0.618034) % 1) * open.length)]);
  let seconds = 0;
  for (const index of sample) {
    const condition = study.conditions[index];
    const batch = Array.from(
      { length: needsPython(condition) ? Math.min(left[index], LARGEST_BATCH) : 1 },
      (_, seed) => ({ ...condition, seed }),
    );
    const timed = await timeBatch(batch, Math.min(1, SECONDS_IN_ALL / sample.length));
    seconds += (timed * left[index] * open.length) / batch.length / sample.length;
  }
  const remaining = left.reduce((sum, count) => sum + count);
  const { workers } = capacityFor(scenariosOf(study), Math.max(1, remaining), execution.workers);
  return { combinations: study.conditions.length, runs, stored: runs - remaining, workers, seconds: seconds / workers };
}

/** Plays for a while, and takes the rest to go at the pace of the later half, when the code is warm. */
async function timeBatch(batch: Parameters<typeof play>[0], seconds: number): Promise<number> {
  const stop = new AbortController();
  const started = performance.now();
  const marks = [{ seconds: 0, episodes: 0 }];
  const onEpisodes = (count: number): void => {
    const mark = { seconds: (performance.now() - started) / 1e3, episodes: marks[marks.length - 1].episodes + count };
    if (marks.push(mark) > 2 && mark.seconds > seconds && count > 0) stop.abort();
  };
  await play(batch, { onEpisodes, signal: stop.signal }).catch(() => {});
  const [middle, last] = [marks[Math.floor((marks.length - 1) / 2)], marks[marks.length - 1]];
  const episodesLeft = batch.length * batch[0].episodes - last.episodes;
  return (
    last.seconds +
    (stop.signal.aborted ? (episodesLeft * (last.seconds - middle.seconds)) / (last.episodes - middle.episodes) : 0)
  );
}
