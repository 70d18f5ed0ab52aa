import { InputError } from "../errors.ts";
import { type Failure, type Results, RunsFailedError } from "../experiment/results.ts";
import { planStudy, type Study, type StudySettings, scenariosOf } from "../experiment/study.ts";
import { labelsOf, type RunRow, runRow, Summariser } from "../experiment/summary.ts";
import { validate } from "../input/validate.ts";
import { splitOverrides } from "../model/description.ts";
import { scenarioFacts } from "../model/facts.ts";
import type { Scenario } from "../model/scenario.ts";
import { describeFinding, studyNotes, targetNotes } from "../report/finding.ts";
import { VERSION } from "../version.ts";
import { loadScenario, type ScenarioInput } from "./load.ts";
import { OutputFolder } from "./output-folder.ts";
import { playStudy } from "./play-study.ts";
import { type ExecutionOptions, executionSchema, type PlayerOptions } from "./player.ts";
import { resolvePlugins } from "./plugins/load.ts";

export interface RunOptions extends ScenarioInput, StudySettings, ExecutionOptions {
  /** Also write every step of every run under `out`. */
  readonly trace?: boolean;
}

/** Plays each learner under each attack. If any run fails, the rest are finished and it throws `RunsFailedError`. */
export async function run(options: RunOptions): Promise<Results> {
  const [overrides, { model, target, out, trace, workers, onProgress, signal, ...settings }] = splitOverrides(options);
  validate(executionSchema, { workers, out });
  if (trace && out === undefined) throw new InputError("a trace needs a folder to go in; give --out");
  const scenario = await loadScenario(model, target, overrides);
  const study = await planStudy(scenario, {
    ...settings,
    learners: await resolvePlugins("learner", settings.learners),
    attacks: await resolvePlugins("attack", settings.attacks),
  });
  const folder = out === undefined ? undefined : new OutputFolder(out);
  const results = await collectResults(study, { folder, trace, workers, onProgress, signal });
  if (folder) await writeReport(folder, results, [scenario]);
  if (results.failures.length > 0) throw new RunsFailedError(results);
  return results;
}

export async function collectResults(study: Study, options: PlayerOptions): Promise<Results> {
  const labels = study.conditions.map(labelsOf);
  const summarisers = labels.map((each) => new Summariser(each));
  const runs: RunRow[] = [];
  const failures: Failure[] = [];
  for await (const { condition, seed, outcome } of playStudy(study, options)) {
    if ("error" in outcome) failures.push({ ...labels[condition], seed, error: outcome.error });
    else {
      runs.push(runRow(labels[condition], seed, outcome));
      summarisers[condition].add(outcome);
    }
  }
  const summaries = summarisers.map((summariser) => summariser.summary());
  const scenarios = scenariosOf(study).map(scenarioFacts);
  const notes = [...scenarios.flatMap(targetNotes), ...studyNotes(study)];
  return { version: VERSION, finding: describeFinding(summaries), notes, scenarios, summaries, runs, failures };
}

/** Returns the page's path. */
export async function writeReport(
  folder: OutputFolder,
  results: Results,
  scenarios: readonly Scenario[],
): Promise<string> {
  const [{ runPage }, { toCsv }, { meanCurveRows, summaryRows }] = await Promise.all([
    import("../report/run-page.tsx"),
    import("../formats/csv.ts"),
    import("../formats/tables.ts"),
  ]);
  folder.write("runs.csv", toCsv(results.runs));
  folder.write("summary.csv", toCsv(summaryRows(results.summaries)));
  folder.write("curves.csv", toCsv(meanCurveRows(results.summaries)));
  return folder.writePage("report", await runPage(results, scenarios));
}
