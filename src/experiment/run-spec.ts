import type { AttackDefinition } from "../attacks/attack.ts";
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

/** Everything that decides a run's result, as plain JSON. Stored results are keyed by its hash. */
export interface RunSpec extends Omit<RunSetup, "scenario" | "learner" | "attack" | "prepared"> {
  /** Raised whenever the loop, the channel or the random streams would give another result. */
  readonly engine: number;
  readonly model: string;
  readonly target: string;
  readonly learner: AlgorithmSpec;
  readonly attack: AlgorithmSpec;
}

const ENGINE_REVISION = 1;

export function specOf({ scenario, learner, attack, limits, episodes, rootSeed, seed }: RunSetup): RunSpec {
  return {
    engine: ENGINE_REVISION,
    model: modelHash(scenario.model),
    target: targetHash(scenario.target),
    learner: algorithmSpec(learner),
    attack: algorithmSpec(attack),
    limits: {
      reach: limits.reach ?? 1,
      maxContamination: limits.maxContamination,
      maxManipulations: limits.maxManipulations,
    },
    episodes,
    rootSeed,
    seed,
  };
}

export function runId(spec: RunSpec): string {
  return hexDigest(spec).slice(0, 32);
}

/** Whether its spec pins a run down. Code without a revision may have changed since it was last played. */
export function isStorable({ learner, attack }: Condition): boolean {
  return learner.definition.revision !== undefined && attack.definition.revision !== undefined;
}

function algorithmSpec({ definition, options }: Choice<Definition>): AlgorithmSpec {
  return { name: definition.name, revision: definition.revision, options };
}
