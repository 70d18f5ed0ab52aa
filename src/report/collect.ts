import { COMPARED, compare, emptySeedValues, type SeedValues } from "../experiment/comparisons.ts";
import type { StudyRecord } from "../experiment/record.ts";
import type { Failure, Results } from "../experiment/results.ts";
import type { RunOutcome, RunResult } from "../experiment/run.ts";
import { type RunRow, runRow, Summariser, type Summary } from "../experiment/summary.ts";
import { describeFinding, studyNotes } from "./finding.ts";
import { plural } from "./wording.ts";

export interface FinishedRun {
  /** Its index among the study's conditions. */
  readonly condition: number;
  readonly seed: number;
  readonly outcome: RunOutcome;
}

export interface CollectOptions {
  /** Whether to keep a record of every run in the results, which takes memory. */
  readonly keepRuns?: boolean;
  readonly onRun?: (row: RunRow, result: RunResult) => void;
}

const MOST_FAILURES_KEPT = 1000;

/** Sums up a study's runs, which must come in the study's order. Any may be missing. */
export async function collect(
  record: StudyRecord,
  finished: AsyncIterable<FinishedRun> | Iterable<FinishedRun>,
  { keepRuns = true, onRun }: CollectOptions = {},
): Promise<Results> {
  const { conditions } = record;
  const bySeed = conditions.map(
    ({ labels, seeds }): SeedValues => ({
      ...labels,
      values: emptySeedValues(seeds),
    }),
  );
  const summaries: Summary[] = [];
  const runs: RunRow[] = [];
  const failures: Failure[] = [];
  const counts = { planned: conditions.reduce((sum, { seeds }) => sum + seeds, 0), finished: 0, failed: 0 };
  let summariser = new Summariser(conditions[0].labels);
  const moveOnTo = (condition: number): void => {
    while (summaries.length < condition) {
      summaries.push(summariser.summary());
      if (summaries.length < conditions.length) summariser = new Summariser(conditions[summaries.length].labels);
    }
  };

  for await (const { condition, seed, outcome } of finished) {
    const { labels } = conditions[condition];
    moveOnTo(condition);
    if ("error" in outcome) {
      if (counts.failed++ < MOST_FAILURES_KEPT) failures.push({ ...labels, seed, error: outcome.error });
      continue;
    }
    const row = runRow(labels, seed, outcome);
    counts.finished++;
    summariser.add(outcome);
    for (const measure of COMPARED) bySeed[condition].values[measure][seed] = row[measure] ?? Number.NaN;
    if (keepRuns) runs.push(row);
    onRun?.(row, outcome);
  }
  moveOnTo(conditions.length);

  const missing = counts.planned - counts.finished - counts.failed;
  const notes = [
    ...studyNotes(record),
    ...(missing > 0
      ? [
          `${plural(missing, "run")} of the study's ${counts.planned} ${missing === 1 ? "is" : "are"} not in these results.`,
        ]
      : []),
  ];
  const { version, scenarios } = record;
  return {
    version,
    finding: describeFinding(summaries),
    notes,
    counts,
    scenarios,
    summaries,
    comparisons: compare(bySeed),
    runs,
    failures,
  };
}
