import type { AttackDefinition } from "../attacks/attack.ts";
import type { DefenceDefinition } from "../defences/defence.ts";
import { hexDigest } from "../hash.ts";
import type { Choice } from "../input/choice.ts";
import type { Definition } from "../input/definition.ts";
import type { LearnerDefinition } from "../learners/learner.ts";
import { modelHash } from "../model/model.ts";
import type { Scenario } from "../model/scenario.ts";
import { targetHash } from "../model/target.ts";
import type { Limits } from "../simulation/limits.ts";

/** What is played over many seeds, and gets one row in a summary. */
export interface Condition {
  readonly scenario: Scenario;
  readonly learner: Choice<LearnerDefinition>;
  readonly attack: Choice<AttackDefinition>;
  /** The first is nearest the channel. */
  readonly defences: readonly Choice<DefenceDefinition>[];
  /** What the attack prepared for this scenario, if anything. */
  readonly prepared?: unknown;
  readonly limits: Limits;
  readonly episodes: number;
  readonly rootSeed: number;
}

/** One run, ready to play. */
export interface RunSetup extends Condition {
  /** Which of the runs under that root this is, from 0. */
  readonly seed: number;
}

export interface AlgorithmSpec {
  readonly name: string;
  readonly revision?: number | string;
  readonly options: Record<string, unknown>;
}

/** Everything but the seed that decides a run's result, as plain JSON. */
export interface ConditionSpec extends Pick<Condition, "limits" | "episodes" | "rootSeed"> {
  /** Raised whenever the loop, the channel or the random streams would give another result. */
  readonly engine: number;
  readonly model: string;
  readonly target: string;
  readonly learner: AlgorithmSpec;
  readonly attack: AlgorithmSpec;
  readonly defences: readonly AlgorithmSpec[];
}

/** Stored results are keyed by the hash of this. */
export interface RunSpec extends ConditionSpec {
  readonly seed: number;
}

const ENGINE_REVISION = 1;

export function conditionSpec({
  scenario,
  learner,
  attack,
  defences,
  limits,
  episodes,
  rootSeed,
}: Condition): ConditionSpec {
  return {
    engine: ENGINE_REVISION,
    model: modelHash(scenario.model),
    target: targetHash(scenario.target),
    learner: algorithmSpec(learner),
    attack: algorithmSpec(attack),
    defences: defences.map(algorithmSpec),
    limits: {
      reach: limits.reach ?? 1,
      maxChange: limits.maxChange,
      maxContamination: limits.maxContamination,
      maxManipulations: limits.maxManipulations,
    },
    episodes,
    rootSeed,
  };
}

export function specOf(setup: RunSetup): RunSpec {
  return { ...conditionSpec(setup), seed: setup.seed };
}

export function conditionId(spec: ConditionSpec): string {
  return hexDigest(spec).slice(0, 32);
}

export const runId: (spec: RunSpec) => string = conditionId;

/** Whether its spec pins a run down. Code without a revision may have changed since it was last played. */
export function isStorable({ learner, attack, defences }: Condition): boolean {
  return [learner, attack, ...defences].every(({ definition }) => definition.revision !== undefined);
}

function algorithmSpec({ definition, options }: Choice<Definition>): AlgorithmSpec {
  return { name: definition.name, revision: definition.revision, options };
}
