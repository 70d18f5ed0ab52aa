import type { StudyRecord } from "../../experiment/record.ts";
import type { Results } from "../../experiment/results.ts";
import { collect, type FinishedRun } from "../../report/collect.ts";
import { toLatex, toMarkdown } from "../../report/markup.ts";
import { runPage } from "../../report/run-page.tsx";
import { summaryTable } from "../../report/summary-table.ts";
import { comparisonRow, curveRows, type FlatRow, meanCurveRows, summaryRow } from "../../report/tidy-tables.ts";
import type { OutputFolder } from "./output-folder.ts";
import { TableFiles } from "./table-files.ts";

/** Sums up a study's runs as they come, and writes its tables and its page. */
export async function writeResults(
  folder: OutputFolder,
  record: StudyRecord,
  finished: AsyncIterable<FinishedRun> | Iterable<FinishedRun>,
  keepRuns?: boolean,
): Promise<Results> {
  const [runs, curves] = ["runs", "curves"].map((name) => new TableFiles(folder, name, "runs"));
  const results = await collect(record, finished, {
    keepRuns,
    onRun(row, result) {
      runs.add(row as unknown as FlatRow);
      for (const point of curveRows(row, result)) curves.add(point);
    },
  });
  runs.finish();
  curves.finish();

  const write = <T>(name: string, records: readonly T[], rowsOf: (record: T) => FlatRow | FlatRow[]): void => {
    const table = new TableFiles(folder, name, "means");
    for (const each of records) for (const row of [rowsOf(each)].flat()) table.add(row);
    table.finish();
  };
  write("summary", results.summaries, summaryRow);
  write("mean-curves", results.summaries, meanCurveRows);
  write("comparisons", results.comparisons, comparisonRow);
  write("failures", results.failures, (failure) => ({ ...failure }));
  const table = summaryTable(results.summaries);
  folder.write("summary.md", toMarkdown(table));
  folder.write("summary.tex", toLatex(table));
  folder.writePage("report", await runPage(results, record.maps));
  return results;
}
