import type { AttackDefinition } from "../attacks/attack.ts";
import { InputError } from "../errors.ts";
import type { DefenceInput } from "../experiment/choices.ts";
import { Run } from "../experiment/run.ts";
import type { ChoiceInput } from "../input/choice.ts";
import type { LearnerDefinition } from "../learners/learner.ts";
import type { Limits } from "../simulation/limits.ts";
import type { TracedStep } from "../simulation/simulation.ts";
import type { ScenarioInput } from "./load/scenario.ts";
import { loadStudy, type StudyInput } from "./load/study.ts";
import { allowDeepInlining } from "./play/tuning.ts";

export interface StartOptions extends ScenarioInput, Limits {
  readonly learner: ChoiceInput<LearnerDefinition>;
  readonly attack: ChoiceInput<AttackDefinition>;
  readonly defence?: DefenceInput;
  readonly episodes?: number;
  /** The root of all random streams. */
  readonly seed?: number;
  /** Which of the runs under that root to play. By default, the first. */
  readonly index?: number;
  readonly onStep?: (step: TracedStep) => void;
}

/** Sets up one run, for the caller to advance and inspect. It gives the numbers that `run` gives for that seed. */
export async function startRun({
  learner,
  attack,
  defence,
  index = 0,
  onStep,
  ...settings
}: StartOptions): Promise<Run> {
  const algorithms = {
    learners: [learner],
    attacks: [attack],
    defences: defence === undefined ? undefined : [defence],
  };
  const { conditions } = await loadStudy({ ...(settings as StudyInput), ...algorithms, baseline: false });
  if (conditions.length > 1) throw new InputError("one run needs one value for each setting, not a list");
  allowDeepInlining();
  return new Run({ ...conditions[0], seed: index }, onStep);
}
