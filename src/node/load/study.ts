import { ATTACKS } from "../../attacks/index.ts";
import { groupBy } from "../../collections.ts";
import { DEFENCES } from "../../defences/index.ts";
import { InputError } from "../../errors.ts";
import { type DefenceInput, splitDefences } from "../../experiment/choices.ts";
import { type Axes, checkGridSize, expand, expandOptions, gridSize, listOf } from "../../experiment/grid.ts";
import {
  isNamedWithOptions,
  type NamedWithOptions,
  type OverrideGrid,
  overrideGridSchema,
} from "../../experiment/settings.ts";
import { checkStudySize, planStudy, type Study, type StudySettings } from "../../experiment/study.ts";
import { type ChoiceInput, formatValue } from "../../input/choice.ts";
import type { Definition } from "../../input/definition.ts";
import { validate } from "../../input/validate.ts";
import { LEARNERS } from "../../learners/index.ts";
import type { ModelDefinition } from "../../model/built-in/definition.ts";
import { builtInModel, MODELS } from "../../model/built-in/index.ts";
import type { ModelOverrides } from "../../model/description.ts";
import { type Model, modelHash } from "../../model/model.ts";
import type { Scenario } from "../../model/scenario.ts";
import { targetHash } from "../../model/target.ts";
import { type PluginKind, resolvePlugin } from "../plugins/load.ts";
import { loadModel, loadTarget, type ModelInput, type TargetInput } from "./scenario.ts";

type OneOrMore<T> = T | readonly T[];
type Inputs<Key extends keyof StudySettings> = OneOrMore<
  Extract<StudySettings[Key], readonly unknown[]>[number] | NamedWithOptions
>;

/** A model with options, targets or overrides of its own. */
export interface ModelEntry extends NamedWithOptions, OverrideGrid {
  readonly targets?: readonly TargetInput[];
}

/** The settings of an experiment file, which may here also hold objects and functions. Lists make a grid. */
export interface StudyInput extends Omit<StudySettings, "learners" | "attacks" | "defences">, OverrideGrid {
  /** Give either one model or a list of `models`, and likewise for targets. */
  readonly model?: ModelInput;
  readonly models?: OneOrMore<ModelInput | ModelEntry>;
  readonly target?: TargetInput;
  readonly targets?: string | readonly TargetInput[];
  readonly learners?: Inputs<"learners">;
  readonly attacks?: Inputs<"attacks">;
  readonly defences?: Inputs<"defences">;
}

/** Loads every file that the settings name, and expands the grid. Its size is checked before any model is made. */
export async function loadStudy(input: StudyInput): Promise<Study> {
  const {
    model,
    models = model === undefined ? [] : [model],
    target,
    targets = [target],
    horizon,
    discount,
    rewardRange,
    start,
    axes,
    ...rest
  } = input;
  const settings: StudySettings = {
    ...rest,
    learners: await loadAll("learner", LEARNERS, rest.learners),
    attacks: await loadAll("attack", ATTACKS, rest.attacks),
    defences:
      rest.defences === undefined ? undefined : (await Promise.all(listOf(rest.defences).map(loadDefences))).flat(),
  };
  const shared = { targets: listOf<TargetInput | undefined>(targets), horizon, discount, rewardRange, start, axes };
  const entries = await Promise.all(listOf(models).map((each) => modelGrid(each, shared)));
  if (entries.length === 0) throw new InputError("give one or more models");
  checkStudySize(
    entries.reduce((sum, entry) => sum + entry.makers.length * entry.targets.length * gridSize(entry.overrides), 0),
    settings,
  );

  const scenarios: Scenario[] = [];
  for (const entry of entries) {
    for (const { make, overrides } of expand({ make: entry.makers, overrides: expand(entry.overrides) })) {
      const made = withNamedOverrides(await make(overrides), overrides, entry.overrides);
      for (const each of entry.targets) scenarios.push({ model: made, target: await loadTarget(made, each) });
    }
  }
  return planStudy(toldApart(scenarios), settings);
}

export async function loadAll<D extends Definition>(
  kind: PluginKind,
  catalogue: readonly D[],
  inputs: OneOrMore<ChoiceInput<D> | NamedWithOptions> | undefined,
): Promise<ChoiceInput<D>[] | undefined> {
  if (inputs === undefined) return undefined;
  const all: ChoiceInput<D>[] = [];
  for (const each of listOf(inputs)) {
    const named = isNamedWithOptions(each) ? { definition: each.name, options: each.options } : each;
    checkGridSize(all.push(...expandOptions(kind, catalogue, await resolvePlugin<D>(kind, named))), 1);
  }
  return all;
}

async function loadDefences(input: DefenceInput | NamedWithOptions): Promise<DefenceInput[]> {
  const parts = await Promise.all(
    splitDefences(input as DefenceInput).map((part) => loadAll("defence", DEFENCES, [part])),
  );
  return expand<Record<number, unknown>>({ ...parts } as Axes<Record<number, unknown>>).map(
    (stack) => Object.values(stack) as DefenceInput,
  );
}

interface ModelGrid {
  readonly makers: ((overrides: ModelOverrides) => Model | Promise<Model>)[];
  readonly overrides: Axes<{ [Key in keyof Required<ModelOverrides>]: ModelOverrides[Key] }>;
  readonly targets: readonly (TargetInput | undefined)[];
}

async function modelGrid(
  input: ModelInput | ModelEntry,
  shared: OverrideGrid & Pick<ModelGrid, "targets">,
): Promise<ModelGrid> {
  const entry = isNamedWithOptions(input) ? (input as ModelEntry) : undefined;
  const { horizon, discount, rewardRange, start, axes } = validate(overrideGridSchema, { ...shared, ...entry });
  const ranges = Array.isArray(rewardRange?.[0]) ? rewardRange : [rewardRange];
  const overrides = {
    horizon: listOf(horizon),
    discount: listOf(discount),
    rewardRange: ranges,
    start: listOf(start),
    axes: [axes],
  } as ModelGrid["overrides"];
  const targets = entry?.targets ?? shared.targets;
  if (!entry?.options)
    return { makers: [(given) => loadModel(entry?.name ?? (input as ModelInput), given)], overrides, targets };
  const choices = (await loadAll<ModelDefinition>("model", MODELS, [entry])) ?? [];
  return { makers: choices.map((choice) => (given) => builtInModel(choice, given)), overrides, targets };
}

/** The horizon and the discount have columns of their own. Other overrides that vary go into the model's name. */
function withNamedOverrides(model: Model, overrides: ModelOverrides, grid: ModelGrid["overrides"]): Model {
  const varying = (["rewardRange", "start"] as const).filter((key) => grid[key].length > 1);
  return varying.length === 0
    ? model
    : { ...model, name: `${model.name} (${varying.map((key) => `${key} ${formatValue(overrides[key])}`).join(", ")})` };
}

/** Drops repeats, and adds a little of the hash to the names of different models or targets that share one. */
function toldApart(scenarios: readonly Scenario[]): Scenario[] {
  const namesOf = ({ model, target }: Scenario): string =>
    JSON.stringify([model.name, model.shape.horizon, model.shape.discount, target.name]);
  return [...groupBy(scenarios, namesOf).values()].flatMap((group) => {
    const distinct = [...groupBy(group, ({ model, target }) => modelHash(model) + targetHash(target)).values()].map(
      ([first]) => first,
    );
    if (distinct.length === 1) return distinct;
    const sameModel = distinct.every(({ model }) => modelHash(model) === modelHash(distinct[0].model));
    return distinct.map(({ model, target }) => ({
      model: sameModel ? model : { ...model, name: `${model.name} #${modelHash(model).slice(0, 6)}` },
      target: sameModel ? { ...target, name: `${target.name} #${targetHash(target).slice(0, 6)}` } : target,
    }));
  });
}
