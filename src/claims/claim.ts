import type { StudySettings } from "../experiment/study.ts";
import type { Summary } from "../experiment/summary.ts";
import type { ModelDescription } from "../model/description.ts";
import type { Chart } from "../report/chart.ts";

/** Runs to play. The target is `always:0` unless another is named. */
export interface Trial extends Omit<StudySettings, "seed" | "baseline"> {
  readonly model: string | ModelDescription;
  readonly horizon?: number;
  readonly discount?: number;
  readonly target?: string;
}

/** Where claims get their measurements. */
export interface Tester {
  /** A summary for each learner and attack, with attacks changing fastest. */
  play(trial: Trial): Promise<readonly Summary[]>;
}

export interface Check {
  readonly measured: string;
  readonly expected: string;
  readonly holds: boolean;
}

export interface Claim {
  readonly id: string;
  readonly statement: string;
  readonly test: (tester: Tester) => Promise<{ checks: Check[]; chart: Chart }>;
}

export interface Reproduction {
  /** The product's version. */
  readonly version: string;
  readonly finding: string;
  readonly holds: boolean;
  readonly claims: readonly {
    readonly id: string;
    readonly statement: string;
    readonly holds: boolean;
    readonly checks: readonly Check[];
  }[];
}
