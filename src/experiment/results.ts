import type { ScenarioFacts } from "../model/facts.ts";
import type { Comparison } from "./comparisons.ts";
import type { Labels } from "./labels.ts";
import type { RunRow, Summary } from "./summary.ts";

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
  /** How many runs the study has, and how many of them are here. */
  readonly counts: { readonly planned: number; readonly finished: number; readonly failed: number };
  readonly scenarios: readonly ScenarioFacts[];
  readonly summaries: readonly Summary[];
  readonly comparisons: readonly Comparison[];
  readonly runs: readonly RunRow[];
  /** The first thousand. */
  readonly failures: readonly Failure[];
}

/** Some runs failed. The others were finished, and are in `results`. */
export class RunsFailedError extends Error {
  override readonly name = "RunsFailedError";
  readonly results: Results;

  constructor(results: Results) {
    const { failures, counts } = results;
    const { learner, attack, seed, error } = failures[0];
    const count = `${counts.failed} of ${counts.failed + counts.finished} runs failed`;
    super(`${count}. The first was ${learner} under ${attack}, seed ${seed}: ${error}`);
    this.results = results;
  }
}
