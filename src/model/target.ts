import { InputError, within } from "../errors.ts";
import { hexDigest } from "../hash.ts";
import { parsePairs, splitOnce } from "../input/choice.ts";
import { matchName, unknownName } from "../input/names.ts";
import { isRecord, show } from "../input/validate.ts";
import { once } from "../once.ts";
import { createLookup } from "./lookup.ts";
import { describePlace, type Model, type TargetDescription } from "./model.ts";
import { reachable } from "./occupancy.ts";
import { type Policy, plan } from "./planning.ts";
import { hasAction, NO_ACTION } from "./shape.ts";

/** The policy that an attacker wants learnt. */
export interface Target {
  readonly name: string;
  /** An action wherever there is one. A partial target is completed with the actions that truly pay best. */
  readonly policy: Policy;
  /** 1 at each `step * states + state` that the target names. Only steps there count as on or off target. */
  readonly named: Uint8Array;
  /** Whether it leaves free some point that an episode can reach. */
  readonly partial: boolean;
}

const PLANNED_TARGETS = { optimal: "best", worst: "worst" } as const;

/** The names that work as a target for this model. */
export function targetNames(model: Pick<Model, "targets">): string[] {
  return [...new Set([...Object.keys(model.targets), ...Object.keys(PLANNED_TARGETS)])];
}

/** Whether `text` is a target in itself, as opposed to the path of a file. */
export function isTargetText(model: Pick<Model, "targets">, text: string): boolean {
  return /^\s*(always|in)\s*:/i.test(text) || matchName(text, targetNames(model)) !== undefined;
}

export function createTarget(model: Model, description: TargetDescription, name?: string): Target {
  const label = name ?? (typeof description === "string" ? description : "custom");
  const wanted = within(`target ${label}`, () => readActions(model, description));
  const canReach = reachable(model);
  const { states } = model.shape;
  for (const [point, action] of wanted.entries()) {
    if (action === NO_ACTION || hasAction(model.shape, point % states, action)) continue;
    if (canReach[point]) throw missingAction(model, label, point % states, action);
    wanted[point] = NO_ACTION;
  }
  const named = Uint8Array.from(wanted, (action) => Number(action !== NO_ACTION));
  if (!named.some((isNamed, point) => isNamed && canReach[point])) {
    throw new InputError(`target ${label}: it names no state that an episode can reach`);
  }
  const partial = canReach.some((isReached, point) => isReached && !named[point]);
  return { name: label, policy: plan(model, { fixed: wanted }).policy, named, partial };
}

export const targetHash: (target: Target) => string = once(({ policy, named }) => hexDigest("target", policy, named));

function missingAction(model: Model, label: string, state: number, action: number): InputError {
  return new InputError(
    `target ${label}: ${describePlace(model, { state, action })}: ${model.samples ? "the log never takes that action" : "that action does not exist"} in that state. ` +
      "To name actions in some states only, write in:STATE=ACTION,STATE=ACTION",
  );
}

/** The actions that a description names, with `NO_ACTION` where it leaves the choice free. */
function readActions(model: Model, description: TargetDescription): Policy {
  const { states, horizon } = model.shape;
  if (typeof description === "string") return readText(model, description);
  const readStep = stepReader(model);
  const wanted = new Int32Array(horizon * states);
  if (Array.isArray(description) && description.some((entry) => typeof entry === "object" && entry !== null)) {
    if (description.length !== horizon) {
      throw new InputError(`it lists ${description.length} steps, but the horizon is ${horizon}`);
    }
    for (const [step, entry] of description.entries()) {
      within(`step ${step}`, () => wanted.set(readStep(entry), step * states));
    }
  } else {
    const actions = readStep(description);
    for (let step = 0; step < horizon; step++) wanted.set(actions, step * states);
  }
  return wanted;
}

function readText(model: Model, text: string): Policy {
  const [form, rest] = splitOnce(text, ":");
  if (form.toLowerCase() === "always" && rest !== "") {
    const action = createLookup("action", model.actionNames)(rest);
    return new Int32Array(model.shape.horizon * model.shape.states).fill(action);
  }
  if (form.toLowerCase() === "in" && rest !== "") return readActions(model, Object.fromEntries(parsePairs(rest)));
  const name = matchName(text, targetNames(model));
  if (name === undefined) {
    throw new InputError(unknownName("target", text, [...targetNames(model), "always:ACTION", "in:STATE=ACTION"]));
  }
  if (!Object.hasOwn(model.targets, name)) {
    return plan(model, { goal: PLANNED_TARGETS[name as keyof typeof PLANNED_TARGETS] }).policy;
  }
  // Without the other names in reach, one that refers to itself cannot loop.
  return readActions({ ...model, targets: {} }, model.targets[name]);
}

function stepReader(model: Model): (description: unknown) => Int32Array {
  const { states } = model.shape;
  const findState = createLookup("state", model.stateNames);
  const findAction = createLookup("action", model.actionNames);
  return (description) => {
    if (!Array.isArray(description) && !isRecord(description)) {
      throw new InputError(`expected a list of actions by state, not ${show(description)}`);
    }
    if (Array.isArray(description) && description.length !== states) {
      throw new InputError(`it lists ${description.length} actions, but the model has ${states} states`);
    }
    const actions = new Int32Array(states).fill(NO_ACTION);
    for (const [key, action] of Object.entries(description)) {
      const state = Array.isArray(description) ? Number(key) : findState(key);
      if (action === null) continue;
      actions[state] = within(
        () => describePlace(model, { state }),
        () => findAction(action),
      );
    }
    return actions;
  };
}
