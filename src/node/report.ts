import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import { mergeRecords, type StudyRecord } from "../experiment/record.ts";
import type { Results } from "../experiment/results.ts";
import { runId } from "../experiment/run-spec.ts";
import type { FinishedRun } from "../report/collect.ts";
import { OutputFolder } from "./store/output-folder.ts";
import { runName, STUDY, StoredResults } from "./store/stored-results.ts";

export interface ReportOptions {
  /** Where to write. It is needed for several folders, whose runs are then copied there. */
  readonly out?: string;
  readonly keepRuns?: boolean;
}

/** Draws the tables and the page again from stored results, merging several folders if it is given them. */
export async function report(
  folders: string | readonly string[],
  { out, keepRuns }: ReportOptions = {},
): Promise<Results> {
  const sources = [folders].flat().map((path) => new StoredResults(path));
  if (sources.length !== 1 && out === undefined)
    throw new InputError("give one folder, or several and --out for the merged results");
  const record = mergeRecords(sources.map((source) => source.readStudy()));
  const { writeResults } = await import("./store/write-results.ts");
  return OutputFolder.use(out ?? sources[0].path, (opened) => {
    const folder = opened as OutputFolder;
    const isCopy = sources.some((source) => resolve(source.path) !== resolve(folder.path));
    if (isCopy) folder.writeJson(STUDY, record);
    return writeResults(folder, record, storedRuns(record, sources, isCopy ? folder : undefined), keepRuns);
  });
}

function* storedRuns(
  record: StudyRecord,
  sources: readonly StoredResults[],
  copyTo?: OutputFolder,
): Generator<FinishedRun> {
  const first = <T>(read: (source: StoredResults) => T | undefined): T | undefined =>
    sources.reduce<T | undefined>((found, source) => found ?? read(source), undefined);
  for (const [condition, { spec, seeds }] of record.conditions.entries()) {
    for (let seed = 0; seed < seeds; seed++) {
      const id = runId({ ...spec, seed });
      const outcome = first((source) => source.readRun(id)) ?? first((source) => source.readFailure(id));
      if (!outcome) continue;
      if (copyTo && !copyTo.has(runName(id))) copyTo.storeRun(id, { ...spec, seed }, outcome);
      yield { condition, seed, outcome };
    }
  }
}
