import type { AttackDefinition } from "../attacks/attack.ts";
import { Run } from "../experiment/run.ts";
import { planStudy, type StudySettings } from "../experiment/study.ts";
import type { ChoiceInput } from "../input/choice.ts";
import type { LearnerDefinition } from "../learners/learner.ts";
import { splitOverrides } from "../model/description.ts";
import type { TracedStep } from "../simulation/simulation.ts";
import { loadScenario, type ScenarioInput } from "./load.ts";
import { resolvePlugin } from "./plugins/load.ts";
import { allowDeepInlining } from "./tuning.ts";

export interface StartOptions
  extends ScenarioInput,
    Omit<StudySettings, "learners" | "attacks" | "seeds" | "baseline"> {
  readonly learner: ChoiceInput<LearnerDefinition>;
  readonly attack: ChoiceInput<AttackDefinition>;
  /** Which of the runs under the root `seed` to play. By default, the first. */
  readonly index?: number;
  readonly onStep?: (step: TracedStep) => void;
}

/** Sets up one run, for the caller to advance and inspect. It gives the numbers that `run` gives for that seed. */
export async function startRun(options: StartOptions): Promise<Run> {
  const [overrides, { model, target, learner, attack, index = 0, onStep, ...settings }] = splitOverrides(options);
  const scenario = await loadScenario(model, target, overrides);
  const { conditions } = await planStudy(scenario, {
    ...settings,
    learners: [await resolvePlugin("learner", learner)],
    attacks: [await resolvePlugin("attack", attack)],
    baseline: false,
  });
  allowDeepInlining();
  return new Run({ ...conditions[0], seed: index }, onStep);
}
