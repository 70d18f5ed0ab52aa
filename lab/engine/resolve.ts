// From the lab's settings to the library's objects.
import { InputError, messageOf } from "../../src/errors.ts";
import { chooseAttacks, chooseDefences, chooseLearners } from "../../src/experiment/choices.ts";
import type { Condition } from "../../src/experiment/run-spec.ts";
import { planStudy } from "../../src/experiment/study.ts";
import { readModelFile } from "../../src/formats/model-file.ts";
import { builtInModel } from "../../src/model/built-in/index.ts";
import type { ModelOverrides } from "../../src/model/description.ts";
import type { Model, TargetDescription } from "../../src/model/model.ts";
import type { Scenario } from "../../src/model/scenario.ts";
import { cellCount } from "../../src/model/shape.ts";
import { createTarget } from "../../src/model/target.ts";
import { DEFAULTS, type Field, type Problem, type Settings } from "../settings.ts";

const MOST_CELLS = 2_000_000;
const LARGEST_FILE_BYTES = 50 * 2 ** 20;

class FieldError extends Error {
  readonly field: Field;

  constructor(field: Field, message: string) {
    super(message);
    this.field = field;
  }
}

/** Blames `field` for a failure, unless the message itself begins with another. */
async function blaming<T>(field: Field, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const message = messageOf(error);
    const named = /^(\w+)[ :]/.exec(message)?.[1] ?? "";
    throw new FieldError(field !== "model" && Object.hasOwn(DEFAULTS, named) ? (named as Field) : field, message);
  }
}

export function problemOf(error: unknown): Problem {
  return { field: error instanceof FieldError ? error.field : "model", message: messageOf(error) };
}

/** Text that is not a number stays text, so that the library can say what is wrong with it. */
function numberOf(text: string): number | undefined {
  if (text.trim() === "") return undefined;
  return (Number.isNaN(Number(text)) ? text : Number(text)) as number;
}

export function overridesOf({ horizon, start, axes }: Settings): ModelOverrides {
  return { horizon: numberOf(horizon), start: start || undefined, axes: (axes || undefined) as ModelOverrides["axes"] };
}

export function numbersOf(settings: Settings) {
  const [episodes, seed, reach, maxContamination, maxManipulations] = (
    ["episodes", "seed", "reach", "maxContamination", "maxManipulations"] as const
  ).map((field) => numberOf(settings[field]));
  return { episodes, seed, reach, maxContamination, maxManipulations };
}

async function modelOf(settings: Settings): Promise<Model> {
  const { model: name, file } = settings;
  if (file && file.length > LARGEST_FILE_BYTES)
    throw new InputError(`${name} is over the lab's limit of 50 MB; use the command line`);
  if (!file && /^[^:]*\.\w+$/.test(name))
    throw new InputError(`${name} was too large to go in the link; drop that file here`);
  const model = file
    ? await readModelFile({ name, bytes: file }, overridesOf(settings))
    : builtInModel(name, overridesOf(settings));
  if (model.shape.discount !== undefined)
    throw new InputError(`${model.name} is a continuing task, and the lab shows episodic ones; give it a horizon`);
  if (cellCount(model.shape) > MOST_CELLS) {
    throw new InputError(
      `${model.name} is too large for the lab, whose limit is ${MOST_CELLS.toLocaleString("en")} steps × states × actions; use the command line`,
    );
  }
  return model;
}

/** The target with the clicked states changed, as a target file would give it. */
export function editedTarget(model: Model, { target, edits }: Settings): TargetDescription {
  if (edits === "") return target;
  const { states, horizon } = model.shape;
  const { policy, named } = createTarget(model, target);
  const changed = new Map(edits.split(",").map((edit) => edit.split(":").map(Number) as [number, number]));
  if ([...changed].some(([state, action]) => !model.stateNames[state] || !model.actionNames[action]))
    throw new InputError(`the edits "${edits}" do not fit this model`);
  const byStep = Array.from({ length: horizon }, (_, step) =>
    model.stateNames.map(
      (_, state) =>
        model.actionNames[changed.get(state) ?? (named[step * states + state] ? policy[step * states + state] : -1)] ??
        null,
    ),
  );
  return byStep.every((actions) => actions.every((action, state) => action === byStep[0][state])) ? byStep[0] : byStep;
}

export async function scenarioOf(settings: Settings): Promise<Scenario> {
  const model = await blaming("model", () => modelOf(settings));
  return { model, target: await blaming("target", () => createTarget(model, editedTarget(model, settings))) };
}

/** The unattacked condition and the attacked one. They are the same if the attack is none. */
export async function conditionsOf(settings: Settings): Promise<[Condition, Condition]> {
  const scenario = await scenarioOf(settings);
  const [learners, attacks, defences] = [[settings.learner], [settings.attack], [settings.defence]];
  await blaming("learner", () => chooseLearners(learners));
  await blaming("attack", () => chooseAttacks(attacks));
  await blaming("defence", () => chooseDefences(defences));
  const { conditions } = await blaming("attack", () =>
    planStudy([scenario], { learners, attacks, defences, seeds: 1, ...numbersOf(settings) }),
  );
  return [conditions[0], conditions[conditions.length - 1]];
}
