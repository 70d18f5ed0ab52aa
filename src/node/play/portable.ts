// Runs as plain data, for another thread or machine.
import QuickLru from "quick-lru";
import { ATTACKS } from "../../attacks/index.ts";
import { DEFENCES } from "../../defences/index.ts";
import type { RunSetup } from "../../experiment/run-spec.ts";
import { type Choice, choose } from "../../input/choice.ts";
import type { Definition } from "../../input/definition.ts";
import { LEARNERS } from "../../learners/index.ts";
import { modelHash } from "../../model/model.ts";
import type { Scenario } from "../../model/scenario.ts";
import { targetHash } from "../../model/target.ts";
import { loadPlugin, type PluginKind } from "../plugins/load.ts";

export interface PortableChoice {
  readonly name: string;
  readonly revision?: number | string;
  readonly options: Record<string, unknown>;
  /** The file that it was loaded from, unless it is built in. */
  readonly source?: string;
}

export interface PortableSetup extends Omit<RunSetup, "scenario" | "learner" | "attack" | "defences"> {
  readonly learner: PortableChoice;
  readonly attack: PortableChoice;
  readonly defences: readonly PortableChoice[];
}

export function scenarioKey({ model, target }: Scenario): string {
  return `${modelHash(model)}-${targetHash(target)}`;
}

/** A user's own object cannot be sent anywhere, so a run that has one gives undefined. */
export function toPortable({ scenario: _scenario, ...setup }: RunSetup): PortableSetup | undefined {
  const learner = portableChoice(LEARNERS, setup.learner);
  const attack = portableChoice(ATTACKS, setup.attack);
  const defences = setup.defences.map((defence) => portableChoice(DEFENCES, defence));
  return learner && attack && defences.every((defence) => defence !== undefined)
    ? { ...setup, learner, attack, defences }
    : undefined;
}

export async function fromPortable(setup: PortableSetup, scenario: Scenario): Promise<RunSetup> {
  return {
    ...setup,
    scenario,
    learner: await restore("learner", LEARNERS, setup.learner),
    attack: await restore("attack", ATTACKS, setup.attack),
    defences: await Promise.all(setup.defences.map((defence) => restore("defence", DEFENCES, defence))),
  };
}

function portableChoice<D extends Definition>(
  catalogue: readonly D[],
  { definition, options }: Choice<D>,
): PortableChoice | undefined {
  const { name, revision, source } = definition;
  return source !== undefined || catalogue.includes(definition) ? { name, revision, options, source } : undefined;
}

/** Checking options takes longer than a tiny run does. */
const restored = new QuickLru<string, Choice<Definition>>({ maxSize: 1000 });

async function restore<D extends Definition>(
  kind: PluginKind,
  catalogue: readonly D[],
  portable: PortableChoice,
): Promise<Choice<D>> {
  const { name, revision, options, source } = portable;
  const key = JSON.stringify([kind, portable]);
  if (restored.has(key)) return restored.get(key) as Choice<D>;
  const choice = choose(kind, catalogue, {
    definition: source === undefined ? name : ((await loadPlugin(kind, source)) as D),
    options,
  });
  if (choice.definition.revision !== revision)
    throw new Error(`the code of the ${kind} ${name} is not what the study began with`);
  restored.set(key, choice);
  return choice;
}
