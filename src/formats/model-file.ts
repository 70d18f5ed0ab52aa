import { InputError, within } from "../errors.ts";
import { matchName } from "../input/names.ts";
import { isRecord } from "../input/validate.ts";
import { createModel } from "../model/create-model.ts";
import type { ModelDescription, ModelOverrides } from "../model/description.ts";
import type { Model } from "../model/model.ts";
import { readDense } from "./dense.ts";
import { baseName, extensionOf, type NamedBytes, parseData } from "./file.ts";
import { readGymnasium } from "./gymnasium.ts";
import { readNamed } from "./named.ts";
import { readPacked } from "./packed.ts";
import { decodeText } from "./text.ts";

/** Reads a model in the format that its file's extension names. Each reader's library is loaded only if it is needed. */
export async function readModelFile(file: NamedBytes, overrides: ModelOverrides = {}): Promise<Model> {
  const describe = await readerFor(file, overrides);
  return within(file.name, () => createModel({ ...describe(), name: baseName(file.name) }, overrides));
}

async function readerFor(file: NamedBytes, overrides: ModelOverrides): Promise<() => ModelDescription> {
  if (extensionOf(file.name) === "npz") {
    const { readNpzModel } = await import("./npz-model.ts");
    return () => readNpzModel(file.bytes, overrides);
  }
  if (extensionOf(file.name) === "csv") {
    const { readCsvModel } = await import("./csv-model.ts");
    return () => readCsvModel(decodeText(file.bytes));
  }
  const data = await parseData(file);
  return () => describeData(data, overrides);
}

/** Tells the forms of a parsed model apart by their keys. */
export function describeData(data: unknown, overrides: ModelOverrides = {}): ModelDescription {
  if (!isRecord(data)) throw new InputError('expected a model: an object with the key "states", "transitions" or "P"');
  const keyOf = (key: string): string | undefined => matchName(key, Object.keys(data));
  if (keyOf("P")) return readGymnasium(data);
  if ("0" in data) return readGymnasium({ P: data });
  if (keyOf("outcomeCounts")) return readPacked(data);
  return keyOf("transitions") || keyOf("initial") || keyOf("rewards") ? readDense(data, overrides) : readNamed(data);
}
