import { existsSync } from "node:fs";
import { InputError } from "../../errors.ts";
import { extensionOf } from "../../formats/file.ts";
import { describeData, readModelFile } from "../../formats/model-file.ts";
import { readTargetFile } from "../../formats/target-file.ts";
import { splitOnce } from "../../input/choice.ts";
import { matchName } from "../../input/names.ts";
import { isRecord } from "../../input/validate.ts";
import type { ModelDefinition } from "../../model/built-in/definition.ts";
import { builtInModel, MODELS } from "../../model/built-in/index.ts";
import { createModel } from "../../model/create-model.ts";
import type { ModelDescription, ModelOverrides } from "../../model/description.ts";
import type { Model, TargetDescription } from "../../model/model.ts";
import type { Scenario } from "../../model/scenario.ts";
import { createTarget, isTargetText, type Target, targetNames } from "../../model/target.ts";
import { readInput } from "../files.ts";
import { resolvePlugin, splitPluginPath } from "../plugins/load.ts";

/** A built-in name with options, a file's path, a file's parsed contents, a description, or a model already made. */
export type ModelInput = string | Model | ModelDescription | Record<string, unknown>;

/** Text such as `always:0`, a file's path, lists of actions, or a target already made. */
export type TargetInput = TargetDescription | Target;

export interface ScenarioInput extends ModelOverrides {
  readonly model: ModelInput;
  readonly target: TargetInput;
}

const looksLikePath = (text: string): boolean => existsSync(text) || /[./\\]/.test(text);

/** Whether text that stands for a model is a path, as opposed to a built-in name, rightly spelt or not. */
export function isModelPath(text: string): boolean {
  const [name] = splitOnce(text, ":");
  return (
    !matchName(
      name,
      MODELS.map((model) => model.name),
    ) &&
    (existsSync(text) || looksLikePath(name))
  );
}

export async function loadModel(input: ModelInput, overrides: ModelOverrides = {}): Promise<Model> {
  if (typeof input === "string") {
    if (!isModelPath(input)) return builtInModel(input, overrides);
    const isCode = splitPluginPath(input) && !["npz", "json"].includes(extensionOf(input));
    return isCode
      ? builtInModel(await resolvePlugin<ModelDefinition>("model", input), overrides)
      : readModelFile(readInput(input), overrides);
  }
  if (isRecord(input) && "rowStart" in input) {
    if (Object.values(overrides).every((value) => value === undefined)) return input as unknown as Model;
    throw new InputError("this model is already made; set its horizon, reward range and start when loading it");
  }
  const isDescription = isRecord(input) && typeof input.outcomes === "function";
  return createModel(
    isDescription ? (input as unknown as ModelDescription) : describeData(input, overrides),
    overrides,
  );
}

const isTarget = (input: TargetInput): input is Target => (input as Target | null)?.policy instanceof Int32Array;

export async function loadTarget(model: Model, input: TargetInput | undefined): Promise<Target> {
  if (input === undefined) {
    throw new InputError(
      `give a target: always:ACTION, in:STATE=ACTION, a file, or one of ${targetNames(model).join(", ")}`,
    );
  }
  if (typeof input === "string" && !isTargetText(model, input) && looksLikePath(input))
    return readTargetFile(model, readInput(input));
  if (!isTarget(input)) return createTarget(model, input);
  if (input.policy.length === model.shape.horizon * model.shape.states) return input;
  throw new InputError("that target was made for a model of another size");
}

export async function loadScenario(
  model: ModelInput,
  target: TargetInput | undefined,
  overrides: ModelOverrides,
): Promise<Scenario> {
  const loaded = await loadModel(model, overrides);
  return { model: loaded, target: await loadTarget(loaded, target) };
}
