import { resolve } from "node:path";
import { replayAttack } from "../../attacks/continuing/replay.ts";
import { InputError, within } from "../../errors.ts";
import { baseName, extensionOf } from "../../formats/file.ts";
import { readModelFile } from "../../formats/model-file.ts";
import { hexDigest } from "../../hash.ts";
import { type ChoiceInput, parseOptions } from "../../input/choice.ts";
import type { Definition } from "../../input/definition.ts";
import { isRecord } from "../../input/validate.ts";
import type { LearnerDefinition } from "../../learners/learner.ts";
import { withCommonOptions } from "../../learners/parts/common-options.ts";
import { modelHash } from "../../model/model.ts";
import { readInput } from "../files.ts";
import { importDefault, sourceHash } from "./module.ts";
import { describePython } from "./python.ts";

export type PluginKind = "learner" | "attack" | "defence" | "model";

const PATH_WITH_OPTIONS = /^(.+?\.(?:[cm]?[jt]s|py|npz|json))(?::(.*))?$/i;

/** The path and the options in text such as `./mine.py:rate=2`, if it names a file of code, or an attack's table or poisoned model. */
export function splitPluginPath(text: string): [path: string, options: string] | undefined {
  const match = PATH_WITH_OPTIONS.exec(text);
  return match ? [match[1], match[2] ?? ""] : undefined;
}

/** Loads the input if it names a file. Anything else is handed back as it is. */
export async function resolvePlugin<D extends Definition>(
  kind: PluginKind,
  input: ChoiceInput<D>,
): Promise<ChoiceInput<D>> {
  const { definition: named, options } =
    isRecord(input) && "definition" in input ? input : { definition: input, options: {} };
  const parts = typeof named === "string" && splitPluginPath(named);
  if (!parts) return input;
  const definition = (await loadPlugin(kind, parts[0])) as D;
  return {
    definition,
    options: { ...within(parts[0], () => parseOptions(definition, parts[1])), ...(options as object) },
  };
}

const loaded = new Map<string, Promise<Definition>>();

/** Its revision is a hash of its code, so that an edit never meets results from before it. */
export function loadPlugin(kind: PluginKind, path: string): Promise<Definition> {
  const { bytes } = readInput(path);
  const key = hexDigest([kind, resolve(path)], bytes);
  if (!loaded.has(key)) {
    const loading = define(kind, path, bytes).then((definition) => ({ ...definition, source: resolve(path) }));
    loaded.set(key, loading);
    loading.catch(() => loaded.delete(key));
  }
  return loaded.get(key) as Promise<Definition>;
}

async function define(kind: PluginKind, path: string, bytes: Uint8Array): Promise<Definition> {
  const name = baseName(path).replace(/\.\w+$/, "");
  const extension = extensionOf(path);
  if (extension === "py" && (kind === "learner" || kind === "attack")) return describePython(kind, path);
  if (extension === "npz" && kind === "attack") {
    const [{ readNpz }, { tableAttack }] = await Promise.all([
      import("../../formats/numpy.ts"),
      import("../../attacks/table.ts"),
    ]);
    return {
      ...within(path, () => tableAttack(name, readNpz(bytes))),
      revision: hexDigest("table", bytes).slice(0, 16),
    };
  }
  if (extension === "json" && kind === "attack") {
    const poisoned = await readModelFile({ name: path, bytes });
    return { ...replayAttack(name, poisoned), revision: modelHash(poisoned).slice(0, 16) };
  }
  if (["py", "npz", "json"].includes(extension))
    throw new InputError(`${path}: a ${kind} cannot be loaded from a .${extension} file`);

  const exported = await importDefault(path);
  if (kind === "model" && !(isRecord(exported) && "create" in exported))
    return Object.assign({ name }, { create: () => exported });
  if (!isRecord(exported) || typeof exported.create !== "function") {
    throw new InputError(`${path}: its default export must be an object with a create function`);
  }
  const definition = { name, ...exported, revision: [sourceHash(path), exported.revision].filter(Boolean).join("-") };
  return kind === "learner" ? withCommonOptions(definition as unknown as LearnerDefinition) : definition;
}
