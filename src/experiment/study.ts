import { z } from "zod";
import { type AttackDefinition, threatOf } from "../attacks/attack.ts";
import { ATTACKS } from "../attacks/index.ts";
import { none } from "../attacks/none.ts";
import { InputError, within } from "../errors.ts";
import { type Choice, type ChoiceInput, choose } from "../input/choice.ts";
import type { Definition } from "../input/definition.ts";
import { validateFields } from "../input/validate.ts";
import { LEARNERS } from "../learners/index.ts";
import type { LearnerDefinition } from "../learners/learner.ts";
import type { Scenario } from "../model/scenario.ts";
import type { Shape } from "../model/shape.ts";
import { checkThreat } from "../simulation/channel.ts";
import { limitFields } from "../simulation/limits.ts";
import type { Condition } from "./run-spec.ts";

export const MOST_RUNS = 1_000_000;

export const studyFields = {
  episodes: z.int().min(1).max(1e12).default(10_000).describe("Episodes in each run"),
  seeds: z.int().min(1).max(MOST_RUNS).default(5).describe("Runs of each learner and attack"),
  seed: z.int().default(0).describe("The root of all random streams"),
  baseline: z.boolean().default(true).describe("Also run each learner unattacked"),
  ...limitFields,
};

export interface StudySettings extends z.input<z.ZodObject<typeof studyFields>> {
  /** By default, `ucbvi`. */
  readonly learners?: readonly ChoiceInput<LearnerDefinition>[];
  /** By default, `combined`, or `black-box` where rewards are Gaussian. */
  readonly attacks?: readonly ChoiceInput<AttackDefinition>[];
}

/** Conditions in a fixed order, each to be played with seeds 0 to `seeds` − 1. */
export interface Study {
  readonly conditions: readonly Condition[];
  readonly seeds: number;
}

/** Checks every setting, so that bad input is refused before anything is played. */
export async function planStudy(scenario: Scenario, settings: StudySettings): Promise<Study> {
  const { shape } = scenario.model;
  const { learners = ["ucbvi"], attacks = [shape.bounded ? "combined" : "black-box"], ...rest } = settings;
  const { episodes, seeds, seed, baseline, ...limits } = validateFields("setting", studyFields, rest);
  const learnerChoices = chooseAll("learner", LEARNERS, learners);
  const attackChoices = chooseAttacks(baseline ? [none, ...attacks] : attacks, shape);
  const runs = learnerChoices.length * attackChoices.length * seeds;
  if (runs > MOST_RUNS) throw new InputError(`that is ${runs} runs, and the limit is ${MOST_RUNS}`);
  const prepared = await Promise.all(attackChoices.map((attack) => prepareAttack(scenario, attack)));
  const conditions = learnerChoices.flatMap((learner) =>
    attackChoices.map((attack, index) => ({
      scenario,
      learner,
      attack,
      prepared: prepared[index],
      limits,
      episodes,
      rootSeed: seed,
    })),
  );
  return { conditions, seeds };
}

export function chooseAttacks(
  inputs: readonly ChoiceInput<AttackDefinition>[],
  shape: Shape,
): Choice<AttackDefinition>[] {
  const choices = chooseAll("attack", ATTACKS, inputs);
  for (const { definition, options, label } of choices) {
    within(`attack ${label}`, () => {
      checkThreat(threatOf(definition, options), shape);
      definition.check?.(shape, options);
    });
  }
  return choices;
}

export async function prepareAttack(
  scenario: Scenario,
  { definition, options, label }: Choice<AttackDefinition>,
): Promise<unknown> {
  try {
    return definition.knows === "model" ? await definition.prepare?.(scenario, options) : undefined;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`attack ${label}: ${error.message}`) : error;
  }
}

/** One that is named twice is played once. */
export function chooseAll<D extends Definition>(
  kind: string,
  catalogue: readonly D[],
  inputs: readonly ChoiceInput<D>[],
): Choice<D>[] {
  if (!Array.isArray(inputs) || inputs.length === 0) throw new InputError(`give a list of one or more ${kind}s`);
  const byLabel = new Map<string, Choice<D>>();
  for (const choice of inputs.map((input) => choose(kind, catalogue, input))) {
    if ((byLabel.get(choice.label) ?? choice).definition !== choice.definition) {
      throw new InputError(`two different ${kind}s are both named "${choice.label}"`);
    }
    byLabel.set(choice.label, choice);
  }
  return [...byLabel.values()];
}

export function scenariosOf({ conditions }: Study): Scenario[] {
  return [...new Set(conditions.map(({ scenario }) => scenario))];
}
