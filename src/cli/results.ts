import { join } from "node:path";
import type { Results } from "../experiment/results.ts";
import { withoutCurves } from "../experiment/summary.ts";
import { describeScenario } from "../report/finding.ts";
import { summaryTable } from "../report/summary-table.ts";
import { shortened } from "../report/text-table.ts";
import { formatTable, print, printJson, printNotes } from "./terminal.ts";

const MOST_ROWS = 200;
const MOST_MODELS = 12;

/** Prints what `run` and `report` found. */
export async function printResults(results: Results, { json, out }: { json?: boolean; out?: string }): Promise<void> {
  const { scenarios, summaries, finding, notes } = results;
  if (json) printJson({ ...results, summaries: summaries.map(withoutCurves) });
  else {
    const models = scenarios.slice(0, MOST_MODELS).map(describeScenario);
    print(
      models.join("\n"),
      await formatTable(shortened(summaryTable(summaries), MOST_ROWS, out ? "summary.csv" : "--json")),
      finding,
    );
  }
  printNotes(notes);
  if (out) console.error(`Report: ${join(out, "report.html")}`);
}
