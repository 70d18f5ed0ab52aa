import { within } from "../errors.ts";
import type { Model, TargetDescription } from "../model/model.ts";
import { createTarget, type Target } from "../model/target.ts";
import { baseName, extensionOf, type NamedBytes, parseData } from "./file.ts";
import { decodeText } from "./text.ts";

export async function readTargetFile(model: Model, file: NamedBytes): Promise<Target> {
  return createTarget(model, (await readDescription(model, file)) as TargetDescription, baseName(file.name));
}

async function readDescription(model: Model, file: NamedBytes): Promise<unknown> {
  if (extensionOf(file.name) === "csv") {
    const { readCsvTarget } = await import("./csv-target.ts");
    return within(file.name, () => readCsvTarget(model, decodeText(file.bytes)));
  }
  if (extensionOf(file.name) !== "npy") return parseData(file);
  const { readNpy, toNested } = await import("./numpy.ts");
  // An array of whole numbers has no null, so −1 leaves a state free.
  const isFree = (entry: unknown): boolean =>
    Number.isNaN(entry) || (entry === -1 && !model.actionNames.includes("-1"));
  const clean = (entry: unknown): unknown => (Array.isArray(entry) ? entry.map(clean) : isFree(entry) ? null : entry);
  return within(file.name, () => clean(toNested(readNpy(file.bytes))));
}
