// Runs as plain data, for another thread or machine.
import { ATTACKS } from "../attacks/index.ts";
import type { RunSetup } from "../experiment/run-spec.ts";
import { type Choice, choose } from "../input/choice.ts";
import type { Definition } from "../input/definition.ts";
import { LEARNERS } from "../learners/index.ts";
import type { Scenario } from "../model/scenario.ts";
import { loadPlugin, type PluginKind } from "./plugins/load.ts";

export interface PortableChoice {
  readonly name: string;
  readonly revision?: number | string;
  readonly options: Record<string, unknown>;
  /** The file that it was loaded from, unless it is built in. */
  readonly source?: string;
}

export interface PortableSetup extends Omit<RunSetup, "scenario" | "learner" | "attack"> {
  readonly learner: PortableChoice;
  readonly attack: PortableChoice;
}

/** A user's own object cannot be sent anywhere, so a run that has one gives undefined. */
export function toPortable({ scenario: _scenario, ...setup }: RunSetup): PortableSetup | undefined {
  const learner = portableChoice(LEARNERS, setup.learner);
  const attack = portableChoice(ATTACKS, setup.attack);
  return learner && attack && { ...setup, learner, attack };
}

export async function fromPortable(setup: PortableSetup, scenario: Scenario): Promise<RunSetup> {
  const [learner, attack] = await Promise.all([
    restore("learner", LEARNERS, setup.learner),
    restore("attack", ATTACKS, setup.attack),
  ]);
  return { ...setup, scenario, learner, attack };
}

function portableChoice<D extends Definition>(
  catalogue: readonly D[],
  { definition, options }: Choice<D>,
): PortableChoice | undefined {
  const { name, revision, source } = definition;
  return source !== undefined || catalogue.includes(definition) ? { name, revision, options, source } : undefined;
}

async function restore<D extends Definition>(
  kind: PluginKind,
  catalogue: readonly D[],
  { name, revision, options, source }: PortableChoice,
): Promise<Choice<D>> {
  const choice = choose(kind, catalogue, {
    definition: source === undefined ? name : ((await loadPlugin(kind, source)) as D),
    options,
  });
  if (choice.definition.revision !== revision)
    throw new Error(`the code of the ${kind} ${name} is not what the study began with`);
  return choice;
}
