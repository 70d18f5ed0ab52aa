import { z } from "zod";
import { InputError } from "../errors.ts";
import { recordOf } from "../experiment/record.ts";
import { type Results, RunsFailedError } from "../experiment/results.ts";
import { validate } from "../input/validate.ts";
import { collect } from "../report/collect.ts";
import { loadStudy, type StudyInput } from "./load/study.ts";
import { type ExecutionOptions, executionSchema } from "./play/player.ts";
import { parseShard, playStudy } from "./play/study.ts";
import { OutputFolder } from "./store/output-folder.ts";
import { STUDY } from "./store/stored-results.ts";

export interface RunOptions extends StudyInput, ExecutionOptions {
  /** Also write every step of every run under `out`. */
  readonly trace?: boolean;
  /** `I/N`: play only the I-th of every N runs, counting from 1. */
  readonly shard?: string;
  /** The address of a Redis server, through which workers on other machines do the runs. */
  readonly queue?: string;
  /** Told what the caller should know while waiting, such as that no worker has come. */
  readonly onNotice?: (notice: string) => void;
  /** False leaves `runs` out of the result, so that memory does not grow with them. They are still in the tables. */
  readonly keepRuns?: boolean;
}

const runSchema = executionSchema.extend({ queue: z.string().optional() });

/** Parts how a study is to be run from what it is. */
export function splitRunOptions(options: RunOptions) {
  const { out, workers, onProgress, signal, trace, shard, queue, onNotice, keepRuns, ...input } = options;
  validate(runSchema, { workers, out, queue });
  if (trace && out === undefined) throw new InputError("a trace needs a folder to go in; give --out");
  if (trace && queue !== undefined)
    throw new InputError("traces are not sent through the queue; leave out --trace or --queue");
  return {
    input,
    out,
    keepRuns,
    execution: { workers, onProgress, signal, trace, queue, onNotice, shard: parseShard(shard) },
  };
}

/** Plays each learner under each attack. If any run fails, the rest are finished and it throws `RunsFailedError`. */
export async function run(options: RunOptions): Promise<Results> {
  const { input, out, keepRuns, execution } = splitRunOptions(options);
  const study = await loadStudy(input);
  const record = recordOf(study);
  const results = await OutputFolder.use(out, async (folder) => {
    const finished = playStudy(study, { ...execution, folder });
    if (!folder) return collect(record, finished, { keepRuns });
    folder.writeJson(STUDY, record);
    return (await import("./store/write-results.ts")).writeResults(folder, record, finished, keepRuns);
  });
  if (results.failures.length > 0) throw new RunsFailedError(results);
  return results;
}
