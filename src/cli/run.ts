import { statSync } from "node:fs";
import { RunsFailedError } from "../experiment/results.ts";
import { extensionOf } from "../formats/file.ts";
import type { StudyInput } from "../node/load/study.ts";
import { type RunOptions, run } from "../node/run.ts";
import { formatDuration, formatNumber, plural } from "../report/wording.ts";
import { queueAddress } from "./flags.ts";
import { printResults } from "./results.ts";
import { print, printJson, withProgress } from "./terminal.ts";

interface Flags extends Omit<RunOptions, "model" | "queue"> {
  readonly learner?: string[];
  readonly attack?: string[];
  readonly defence?: string[];
  readonly queue?: string | true;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

/** A file larger than this is a model, and is not read twice to find that out. */
const LARGEST_EXPERIMENT_BYTES = 1e6;

export default async function runCommand(argument: string, flags: Flags): Promise<void> {
  const { learner: learners, attack: attacks, defence: defences, queue, baseline, dryRun, json, ...others } = flags;
  const fromFlags = {
    ...others,
    learners,
    attacks,
    defences,
    baseline: baseline ? undefined : false,
    queue: queueAddress(queue),
  };
  const given = Object.fromEntries(Object.entries(fromFlags).filter(([, value]) => value !== undefined));
  const options: RunOptions = {
    ...overridden((await experimentIn(argument)) ?? { model: argument }, given),
    keepRuns: json === true,
  };
  if (dryRun) return printEstimate(options, json);
  try {
    await printResults(
      await withProgress((onProgress) => run({ ...options, onProgress, onNotice: console.error })),
      flags,
    );
  } catch (error) {
    if (error instanceof RunsFailedError) await printResults(error.results, flags);
    throw error;
  }
}

async function experimentIn(path: string): Promise<StudyInput | undefined> {
  if (!["yaml", "json"].includes(extensionOf(path))) return undefined;
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? Infinity) > LARGEST_EXPERIMENT_BYTES) return undefined;
  return (await import("../node/load/experiment.ts")).loadIfExperiment(path);
}

/** A flag wins over the file, also over what the file says for one model. */
function overridden(settings: StudyInput, flags: Record<string, unknown>): StudyInput {
  const { target, ...given } = flags;
  const winners: Record<string, unknown> = target === undefined ? given : { ...given, targets: [target] };
  const isOwn = ([key]: [string, unknown]): boolean => !(key in winners);
  const models = (settings.models as unknown[] | undefined)?.map((entry) =>
    typeof entry === "string" ? entry : Object.fromEntries(Object.entries(entry as object).filter(isOwn)),
  );
  return { ...settings, models, ...winners };
}

async function printEstimate(options: RunOptions, json?: boolean): Promise<void> {
  const found = await (await import("../node/estimate.ts")).estimate(options);
  const { runs, combinations, stored, seconds, workers } = found;
  const ready = stored > 0 ? `, of which ${formatNumber(stored)} are stored` : "";
  if (json) printJson(found);
  else
    print(
      `${plural(runs, "run")} of ${plural(combinations, "combination")}${ready}. About ${formatDuration(seconds)} on ${plural(workers, "thread")} here.`,
    );
}
