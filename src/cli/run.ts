import { join } from "node:path";
import { type Results, RunsFailedError } from "../experiment/results.ts";
import { withoutCurves } from "../experiment/summary.ts";
import { type RunOptions, run } from "../node/run.ts";
import { describeTarget } from "../report/finding.ts";
import { summaryTable } from "../report/summary-table.ts";
import { describeModel } from "../report/wording.ts";
import { formatTable, print, printJson, printNotes, withProgress } from "./terminal.ts";

interface Flags extends Omit<RunOptions, "model"> {
  readonly learner?: string[];
  readonly attack?: string[];
  readonly json?: boolean;
}

export default async function runCommand(model: string, flags: Flags): Promise<void> {
  const { learner: learners, attack: attacks, json: _json, ...options } = flags;
  try {
    await show(await withProgress((onProgress) => run({ ...options, model, learners, attacks, onProgress })), flags);
  } catch (error) {
    if (error instanceof RunsFailedError) await show(error.results, flags);
    throw error;
  }
}

async function show(results: Results, { json, out }: Flags): Promise<void> {
  const {
    scenarios: [facts],
    summaries,
    finding,
    notes,
  } = results;
  if (json) printJson({ ...results, summaries: summaries.map(withoutCurves) });
  else print(`${describeModel(facts)}.\n${describeTarget(facts)}`, await formatTable(summaryTable(summaries)), finding);
  printNotes(notes);
  if (out) console.error(`Report: ${join(out, "report.html")}`);
}
