// Conditions as plain data, for another thread.
import { ATTACKS } from "../attacks/index.ts";
import type { Condition } from "../experiment/run-spec.ts";
import { type Choice, choose } from "../input/choice.ts";
import type { Definition } from "../input/definition.ts";
import { LEARNERS } from "../learners/index.ts";
import type { Scenario } from "../model/scenario.ts";

interface PortableChoice {
  readonly definition: string;
  readonly options: Record<string, unknown>;
}

export interface PortableCondition extends Omit<Condition, "scenario" | "learner" | "attack"> {
  readonly learner: PortableChoice;
  readonly attack: PortableChoice;
}

/** A user's own object cannot be sent to another thread, so a condition that has one gives undefined. */
export function toPortable({ scenario: _scenario, ...condition }: Condition): PortableCondition | undefined {
  const learner = portableChoice(LEARNERS, condition.learner);
  const attack = portableChoice(ATTACKS, condition.attack);
  return learner && attack && { ...condition, learner, attack };
}

export function fromPortable(condition: PortableCondition, scenario: Scenario): Condition {
  return {
    ...condition,
    scenario,
    learner: choose("learner", LEARNERS, condition.learner),
    attack: choose("attack", ATTACKS, condition.attack),
  };
}

function portableChoice<D extends Definition>(
  catalogue: readonly D[],
  { definition, options }: Choice<D>,
): PortableChoice | undefined {
  return catalogue.includes(definition) ? { definition: definition.name, options } : undefined;
}
