import type { ScenarioFacts } from "../model/facts.ts";
import type { Labels, RunRow, Summary } from "./summary.ts";

export interface Failure extends Labels {
  readonly seed: number;
  readonly error: string;
}

/** All that a study found, as plain JSON. */
export interface Results {
  /** The product's version. */
  readonly version: string;
  /** What happened, in a plain sentence or two. */
  readonly finding: string;
  /** What a reader should know before trusting the figures. */
  readonly notes: readonly string[];
  readonly scenarios: readonly ScenarioFacts[];
  readonly summaries: readonly Summary[];
  readonly runs: readonly RunRow[];
  readonly failures: readonly Failure[];
}

/** Some runs failed. The others were finished, and are in `results`. */
export class RunsFailedError extends Error {
  override readonly name = "RunsFailedError";
  readonly results: Results;

  constructor(results: Results) {
    const { failures, runs } = results;
    const { learner, attack, seed, error } = failures[0];
    const count = `${failures.length} of ${failures.length + runs.length} runs failed`;
    super(`${count}. The first was ${learner} under ${attack}, seed ${seed}: ${error}`);
    this.results = results;
  }
}
