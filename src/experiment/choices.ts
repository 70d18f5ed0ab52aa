// Turning what users name into checked learners, attacks and defences.

import { type AttackDefinition, threatOf } from "../attacks/attack.ts";
import { ATTACKS } from "../attacks/index.ts";
import type { DefenceDefinition } from "../defences/defence.ts";
import { DEFENCES } from "../defences/index.ts";
import { InputError, within } from "../errors.ts";
import { type Choice, type ChoiceInput, choose } from "../input/choice.ts";
import type { Definition } from "../input/definition.ts";
import { isRecord } from "../input/validate.ts";
import { LEARNERS } from "../learners/index.ts";
import type { LearnerDefinition } from "../learners/learner.ts";
import { withCommonOptions } from "../learners/parts/common-options.ts";
import type { Scenario } from "../model/scenario.ts";
import { requireSetting } from "../model/setting.ts";
import { once } from "../once.ts";
import { checkThreat } from "../simulation/channel.ts";
import type { Condition } from "./run-spec.ts";

export const NO_DEFENCE = "none";

/** A plus, but not the one in a number such as 1e+3. */
export const DEFENCE_SEPARATOR = /\+(?!\d)/;

/** One defence, or several to use together, as a list or as `clip+explore`. The first is nearest the channel. */
export type DefenceInput = ChoiceInput<DefenceDefinition> | readonly ChoiceInput<DefenceDefinition>[];

export function splitDefences(input: DefenceInput): ChoiceInput<DefenceDefinition>[] {
  const parts = typeof input === "string" ? input.split(DEFENCE_SEPARATOR) : [input].flat();
  return parts.filter((part) => typeof part !== "string" || part.trim().toLowerCase() !== NO_DEFENCE);
}

export function defenceLabel(defences: Condition["defences"]): string {
  return defences.map(({ label }) => label).join("+") || NO_DEFENCE;
}

export function chooseLearners(inputs: readonly ChoiceInput<LearnerDefinition>[]): Choice<LearnerDefinition>[] {
  return distinct(
    "learner",
    inputs.map((input) => [choose("learner", LEARNERS, withOptionsAdded(input))]),
  ).flat();
}

/** Built-in learners and those from files have the common options already. */
function withOptionsAdded(input: ChoiceInput<LearnerDefinition>): ChoiceInput<LearnerDefinition> {
  if (!isRecord(input)) return input;
  if ("definition" in input)
    return { ...input, definition: withOptionsAdded(input.definition as LearnerDefinition) as LearnerDefinition };
  const definition = input as unknown as LearnerDefinition;
  return definition.source === undefined && typeof definition.create === "function"
    ? withCommonOptions(definition)
    : definition;
}

export function chooseAttacks(inputs: readonly ChoiceInput<AttackDefinition>[]): Choice<AttackDefinition>[] {
  return distinct(
    "attack",
    inputs.map((input) => [choose("attack", ATTACKS, input)]),
  ).flat();
}

export function chooseDefences(inputs: readonly DefenceInput[]): Choice<DefenceDefinition>[][] {
  return distinct(
    "defence",
    inputs.map((input) => splitDefences(input).map((part) => choose("defence", DEFENCES, part))),
  );
}

/** One that is named twice is played once. */
function distinct<D extends Definition>(kind: string, groups: Choice<D>[][]): Choice<D>[][] {
  const byLabel = new Map<string, Choice<D>[]>();
  for (const group of groups) {
    const label = group.map((choice) => choice.label).join("+");
    if (byLabel.get(label)?.some(({ definition }, index) => definition !== group[index].definition)) {
      throw new InputError(`two different ${kind}s are both named "${label}"`);
    }
    byLabel.set(label, group);
  }
  return [...byLabel.values()];
}

/** Throws `InputError` unless the parts of a condition fit its model and each other. */
export function checkFit({
  scenario,
  learner,
  attack,
  defences,
}: Pick<Condition, "scenario" | "learner" | "attack" | "defences">): void {
  const { name, shape } = scenario.model;
  within(`learner ${learner.label} on ${name}`, () => requireSetting(learner.definition.setting ?? "episodic", shape));
  within(`attack ${attack.label} on ${name}`, () => {
    const threat = threatOf(attack.definition, attack.options);
    requireSetting(attack.definition.setting ?? "episodic", shape);
    checkThreat(threat, shape);
    const { batch = 1, turns = 1 } = learner.options;
    if (threat.seesLearner && !(learner.definition.showsTable && batch === 1 && turns === 1)) {
      throw new InputError(
        `it needs sight of the learner's table, which ${learner.label} does not give; use discounted-q`,
      );
    }
    attack.definition.check?.(shape, attack.options);
  });
  for (const { definition, label } of defences)
    within(`defence ${label}`, () => definition.check?.(learner.definition));
}

export function fits(condition: Parameters<typeof checkFit>[0]): boolean {
  try {
    checkFit(condition);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

const preparations = once((scenario: Scenario) =>
  once((definition: AttackDefinition, options: Record<string, unknown>) =>
    definition.knows === "model" ? definition.prepare?.(scenario, options) : undefined,
  ),
);

/** Does an attack's slow, shared work for a scenario, if that has not been done yet. */
export async function prepareAttack(
  scenario: Scenario,
  { definition, options, label }: Choice<AttackDefinition>,
): Promise<unknown> {
  try {
    return await preparations(scenario)(definition, options);
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`attack ${label} on ${scenario.model.name}: ${error.message}`)
      : error;
  }
}
