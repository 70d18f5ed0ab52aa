import { z } from "zod";
import { InputError, within } from "../errors.ts";
import { foldName } from "../input/names.ts";
import { isRecord, show, validateFields } from "../input/validate.ts";
import { type ModelDescription, modelSettings, type Outcome } from "../model/description.ts";
import { createLookup } from "../model/lookup.ts";
import type { TargetDescription } from "../model/model.ts";
import { parseFraction } from "./numbers.ts";

const name = z.union([z.string(), z.number()]);
const chance = z.union([z.number(), z.string().describe("A fraction such as 1/3")]);
const place = z.union([name, z.record(z.string(), chance)], {
  error: "must be a state, or states with their probabilities",
});

const outcomeFields = {
  next: place.optional().describe("The next state, or several with their probabilities. By default, the same state"),
  probability: chance.optional().describe("By default, 1"),
  reward: z.number().optional().describe("By default, 0"),
  terminated: z.boolean().optional().describe("Whether the episode ends"),
};
const outcomeSchema = z.strictObject(outcomeFields);
type WrittenOutcome = z.output<typeof outcomeSchema>;

const sharedFields = {
  $schema: z.string().optional(),
  name: z.string().optional(),
  ...modelSettings,
  start: place.optional().describe("The first state, or several with their probabilities"),
  targets: z.record(z.string(), z.unknown()).optional().describe("Named targets, each as in a target file"),
};

const statesSchema = z.record(
  z.string(),
  z.union([z.literal("terminal"), z.record(z.string(), z.union([outcomeSchema, z.array(outcomeSchema)]))]),
);

/** For editors. Reading checks one outcome at a time instead, so that it can name the state and the action. */
export const namedModelSchema = z.strictObject({
  ...sharedFields,
  states: z
    .union([statesSchema, z.array(statesSchema)])
    .describe("Each state's actions; or a list of those, one for each step"),
});

type States = Record<string, unknown>;

const fields = {
  ...sharedFields,
  states: z.custom<States | States[]>(
    (value) => [value].flat().every(isRecord) && [value].flat().length > 0,
    "must give each state's actions",
  ),
};

/** Reads the form that is written by hand: each state by name, with what each of its actions leads to. */
export function readNamed(record: object): ModelDescription {
  const { states: written, start, targets, $schema: _schema, ...settings } = validateFields("key", fields, record);
  const layers = [written].flat();
  const states = [...new Set(layers.flatMap((layer) => Object.keys(layer)))];
  const actions = actionNames(layers);
  const findState = createLookup("state", states, { byNumber: false });
  const isTerminal = states.map((state) => layers.every((layer) => actionsOf(layer, state).size === 0));
  const chances = (where: z.output<typeof place>): [state: number, chance: number][] =>
    isRecord(where)
      ? Object.entries(where).map(([state, given]) => [findState(state), parseFraction(given)])
      : [[findState(where), 1]];

  let initial: Float64Array | undefined;
  if (start !== undefined) {
    initial = new Float64Array(states.length);
    for (const [state, given] of within("start", () => chances(start))) initial[state] += given;
  }
  return {
    ...settings,
    states,
    actions: [...actions.values()],
    start: initial,
    steps: Array.isArray(written) ? layers.length : undefined,
    targets: targets as Record<string, TargetDescription> | undefined,
    outcomes: rowReader(
      [...actions.keys()],
      (state, step) => actionsOf(layers[step], states[state]),
      (given, state) =>
        [given].flat().flatMap((entry): Outcome[] => {
          const { next = states[state], probability = 1, reward = 0, terminated } = readOutcome(entry);
          const weight = parseFraction(probability);
          return chances(next).map(([to, share]) => ({
            probability: weight * share,
            next: to,
            reward,
            terminated: terminated || isTerminal[to],
          }));
        }),
    ),
  };
}

/** Looks each state's actions up once, as rows are asked for in order. */
function rowReader(
  actionKeys: readonly string[],
  actionsAt: (state: number, step: number) => Map<string, unknown>,
  read: (given: unknown, state: number) => Outcome[],
): ModelDescription["outcomes"] {
  let current = { state: -1, step: -1, actions: new Map<string, unknown>() };
  return (state, action, step) => {
    if (state !== current.state || step !== current.step) current = { state, step, actions: actionsAt(state, step) };
    return current.actions.has(actionKeys[action]) ? read(current.actions.get(actionKeys[action]), state) : null;
  };
}

function readOutcome(entry: unknown): WrittenOutcome {
  if (!isRecord(entry))
    throw new InputError(`expected an outcome such as {next: STATE, reward: 1}, not ${show(entry)}`);
  // The lenient check is slower, and is needed only to accept other spellings or to explain.
  return outcomeSchema.safeParse(entry).data ?? validateFields("key", outcomeFields, entry);
}

/** A state's actions, by their names in lower case. */
function actionsOf(layer: States, state: string): Map<string, unknown> {
  const given = Object.hasOwn(layer, state) ? layer[state] : {};
  if (typeof given === "string" && foldName(given) === "terminal") return new Map();
  if (!isRecord(given))
    throw new InputError(`state ${show(state)}: expected its actions, or the word terminal, not ${show(given)}`);
  const actions = new Map(Object.entries(given).map(([action, outcomes]) => [action.toLowerCase(), outcomes]));
  if (actions.size < Object.keys(given).length)
    throw new InputError(`state ${show(state)}: two actions differ only in letter case`);
  return actions;
}

/** Each action's first spelling, by its name in lower case. */
function actionNames(layers: readonly States[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const actions of layers.flatMap((layer) => Object.values(layer)).filter(isRecord)) {
    for (const action of Object.keys(actions))
      if (!names.has(action.toLowerCase())) names.set(action.toLowerCase(), action);
  }
  return names;
}
