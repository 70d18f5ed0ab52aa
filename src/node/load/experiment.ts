import { existsSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { ATTACKS } from "../../attacks/index.ts";
import { DEFENCES } from "../../defences/index.ts";
import { InputError, within } from "../../errors.ts";
import { DEFENCE_SEPARATOR, splitDefences } from "../../experiment/choices.ts";
import { decodeText } from "../../formats/text.ts";
import { choose } from "../../input/choice.ts";
import type { Definition } from "../../input/definition.ts";
import { isRecord } from "../../input/validate.ts";
import { LEARNERS } from "../../learners/index.ts";
import { MODELS } from "../../model/built-in/index.ts";
import { readInput } from "../files.ts";
import { type PluginKind, splitPluginPath } from "../plugins/load.ts";
import { isModelPath } from "./scenario.ts";
import { loadAll, type StudyInput } from "./study.ts";

const CATALOGUES: Record<PluginKind, readonly Definition[]> = {
  model: MODELS,
  learner: LEARNERS,
  attack: ATTACKS,
  defence: DEFENCES,
};

/** The checked settings of an experiment file, with its paths taken from its own folder. */
export async function loadExperiment(path: string): Promise<StudyInput> {
  const settings = await loadIfExperiment(path);
  if (!settings) throw new InputError(`${path} is a model, not an experiment`);
  return settings;
}

/** Undefined if the file is a model instead. */
export async function loadIfExperiment(path: string): Promise<StudyInput | undefined> {
  const { readExperiment } = await import("../../experiment/experiment-file.ts");
  const { bytes } = readInput(path);
  const file = within(path, () => readExperiment(decodeText(bytes)));
  if (!file) return undefined;
  const { $schema: _schema, ...settings } = file.settings as Record<string, unknown>;

  const nearby = (text: string): string => {
    const [named] = splitPluginPath(text) ?? [text];
    return !isAbsolute(text) && /\.\w+$/.test(named) && existsSync(join(dirname(path), named))
      ? `${dirname(path)}/${text}`
      : text;
  };
  const located = (entry: unknown): unknown => {
    if (typeof entry === "string") return entry.split(DEFENCE_SEPARATOR).map(nearby).join("+");
    if (!isRecord(entry) || typeof entry.name !== "string") return entry;
    return {
      ...entry,
      name: nearby(entry.name),
      ...(Array.isArray(entry.targets) && { targets: entry.targets.map(located) }),
    };
  };
  for (const key of ["models", "targets", "learners", "attacks", "defences"]) {
    if (settings[key] !== undefined) settings[key] = [settings[key]].flat().map(located);
  }

  // Checked here, and not only when the study is planned, so that a wrong name or option gets its line.
  for (const [kind, catalogue] of Object.entries(CATALOGUES)) {
    for (const [index, entry] of ((settings[`${kind}s`] ?? []) as unknown[]).entries()) {
      await checkEntry(kind as PluginKind, catalogue, entry).catch((error) => {
        throw error instanceof InputError
          ? new InputError(`${path}: line ${file.lineOf([`${kind}s`, index])}: ${error.message}`)
          : error;
      });
    }
  }
  return settings;
}

async function checkEntry(kind: PluginKind, catalogue: readonly Definition[], entry: unknown): Promise<void> {
  if (kind === "model" && isModelPath(isRecord(entry) ? String(entry.name) : String(entry))) return;
  const parts = kind === "defence" && typeof entry === "string" ? splitDefences(entry) : [entry];
  for (const input of (await loadAll(kind, catalogue, parts as string[])) ?? []) choose(kind, catalogue, input);
}
