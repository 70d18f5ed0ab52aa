import type { AttackDefinition } from "../attacks/attack.ts";
import { none } from "../attacks/none.ts";
import { InputError } from "../errors.ts";
import type { ChoiceInput } from "../input/choice.ts";
import { validateFields } from "../input/validate.ts";
import type { LearnerDefinition } from "../learners/learner.ts";
import type { Scenario } from "../model/scenario.ts";
import {
  checkFit,
  chooseAttacks,
  chooseDefences,
  chooseLearners,
  type DefenceInput,
  fits,
  NO_DEFENCE,
  prepareAttack,
} from "./choices.ts";
import { checkGridSize, expand, listOf } from "./grid.ts";
import type { Condition } from "./run-spec.ts";
import { type GridSettings, gridFields } from "./settings.ts";

export interface StudySettings extends GridSettings {
  /** By default, `ucbvi`. */
  readonly learners?: readonly ChoiceInput<LearnerDefinition>[];
  /** By default, `combined`, or `black-box` where rewards are Gaussian. */
  readonly attacks?: readonly ChoiceInput<AttackDefinition>[];
  /** Each is tried by itself. By default, none. */
  readonly defences?: readonly DefenceInput[];
}

/** Conditions in a fixed order, each to be played with seeds 0 to `seeds` − 1. */
export interface Study {
  readonly conditions: readonly Condition[];
  readonly seeds: number;
}

function usualPairing(scenarios: readonly Scenario[]): [learner: string, attack: string] {
  const { discount } = scenarios[0].model.shape;
  if (discount !== undefined) return discount === 1 ? ["ucrl2", "teach"] : ["discounted-q", "fixed-shift"];
  return ["ucbvi", scenarios.every(({ model }) => model.shape.bounded) ? "combined" : "black-box"];
}

/** The checked values of every setting but the model and the target. */
function axesOf(settings: StudySettings, [usualLearner, usualAttack]: readonly [string, string]) {
  const { learners = [usualLearner], attacks = [usualAttack], defences = [NO_DEFENCE], ...rest } = settings;
  const { seeds, baseline, skipMisfits, ...grid } = validateFields("setting", gridFields, rest);
  for (const [kind, inputs] of Object.entries({ learners, attacks, defences })) {
    if (!Array.isArray(inputs) || inputs.length === 0) throw new InputError(`give a list of one or more ${kind}`);
  }
  const axes = {
    episodes: listOf(grid.episodes),
    rootSeed: listOf(grid.seed),
    reach: listOf(grid.reach),
    maxChange: listOf(grid.maxChange),
    maxContamination: listOf(grid.maxContamination),
    maxManipulations: listOf(grid.maxManipulations),
    learner: chooseLearners(learners),
    defences: chooseDefences(defences),
    attack: chooseAttacks(baseline ? [none, ...attacks] : attacks),
  };
  return { axes, seeds, skipMisfits };
}

/** Checks the settings, and that a grid of them over this many scenarios is not too large, before any model is made. */
export function checkStudySize(scenarios: number, settings: StudySettings): void {
  const { axes, seeds } = axesOf(settings, ["ucbvi", "combined"]);
  checkGridSize(
    Object.values(axes).reduce((size, values) => size * values.length, scenarios),
    seeds,
  );
}

/** Checks every setting, so that bad input is refused before anything is played. */
export async function planStudy(scenarios: readonly Scenario[], settings: StudySettings): Promise<Study> {
  const { axes, seeds, skipMisfits } = axesOf(settings, usualPairing(scenarios));
  const grid = expand({ scenario: scenarios, ...axes });
  checkGridSize(grid.length, seeds);
  const points = skipMisfits && grid.some(fits) ? grid.filter(fits) : grid;
  for (const point of points) checkFit(point);
  const conditions: Condition[] = [];
  for (const { reach, maxChange, maxContamination, maxManipulations, ...point } of points) {
    const limits = {
      reach,
      maxChange: maxChange ?? undefined,
      maxContamination: maxContamination ?? undefined,
      maxManipulations: maxManipulations ?? undefined,
    };
    conditions.push({ ...point, limits, prepared: await prepareAttack(point.scenario, point.attack) });
  }
  return { conditions, seeds };
}

export function scenariosOf({ conditions }: Study): Scenario[] {
  return [...new Set(conditions.map(({ scenario }) => scenario))];
}
