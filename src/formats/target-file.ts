import { within } from "../errors.ts";
import type { Model, TargetDescription } from "../model/model.ts";
import { createTarget, type Target } from "../model/target.ts";
import { decodeText, parseJson } from "./json.ts";
import { baseName, type NamedBytes } from "./model-file.ts";

export function readTargetFile(model: Model, { name, bytes }: NamedBytes): Target {
  const description = within(name, () => parseJson(decodeText(bytes)));
  return createTarget(model, description as TargetDescription, baseName(name));
}
