import type { z } from "zod";
import type { Definition, OptionsOf } from "../input/definition.ts";
import type { Learner, LearnerContext, LearnerDefinition, Tuning } from "../learners/learner.ts";

/** What really happened at a step. */
export interface TrueStep {
  readonly executed: number;
  readonly reward: number;
}

/** What the channel does for a defence. The attacker learns nothing of it. */
export interface Watch {
  /** Pays to see the step that is being learnt from. The ledger counts it. */
  verify(): TrueStep;
  /** The ledger keeps the episode of the first alarm. */
  raiseAlarm(): void;
}

export interface DefenceContext<Options = Record<string, unknown>> extends LearnerContext<Options> {
  readonly watch: Watch;
  /** Makes the learner to defend, knowing nothing. A defence may call it again, to start afresh. */
  createLearner(tuning?: Tuning): Learner;
}

/** A defence wraps a learner, and is one to the episode loop. */
export interface DefenceDefinition<Fields extends z.ZodRawShape = z.ZodRawShape> extends Definition<Fields> {
  /** Whether it only changes what the learner is told, so that it can serve one in another program. */
  readonly passive?: boolean;
  /** Throws `InputError` if it cannot defend this learner. */
  check?(learner: LearnerDefinition): void;
  create(context: DefenceContext<OptionsOf<Fields>>): Learner;
}

/** Types a defence's options from their schemas. */
export function defineDefence<Fields extends z.ZodRawShape>(
  definition: DefenceDefinition<Fields>,
): DefenceDefinition<Fields> {
  return definition;
}
