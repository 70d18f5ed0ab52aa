import { InputError, within } from "../errors.ts";
import { matchName } from "../input/names.ts";
import { isRecord } from "../input/validate.ts";
import { createModel } from "../model/create-model.ts";
import type { ModelDescription, ModelOverrides } from "../model/description.ts";
import type { Model } from "../model/model.ts";
import { readDense } from "./dense.ts";
import { NO_START, readGymnasium } from "./gymnasium.ts";
import { decodeText, parseJson } from "./json.ts";
import { readPacked } from "./packed.ts";

export interface NamedBytes {
  /** The file's name or path. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export function baseName(path: string): string {
  return path.replace(/.*[/\\]/, "");
}

export function readModelFile({ name, bytes }: NamedBytes, overrides: ModelOverrides = {}): Model {
  return within(name, () =>
    createModel({ ...describeData(parseJson(decodeText(bytes))), name: baseName(name) }, overrides),
  );
}

/** Tells the forms of a parsed model apart by their keys. */
export function describeData(data: unknown): ModelDescription {
  if (!isRecord(data)) throw new InputError('expected a model: an object with the key "transitions" or "P"');
  if (matchName("P", Object.keys(data))) return readGymnasium(data);
  if ("outcomeCounts" in data) return readPacked(data);
  if ("0" in data) throw new InputError(NO_START);
  return readDense(data);
}
