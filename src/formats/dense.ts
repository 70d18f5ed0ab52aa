import { z } from "zod";
import { InputError, within } from "../errors.ts";
import { show, validate, validateFields } from "../input/validate.ts";
import {
  axesSchema,
  type ModelDescription,
  type ModelOverrides,
  modelSettings,
  type Outcome,
} from "../model/description.ts";
import { createLookup } from "../model/lookup.ts";

/** Checked by hand below, which is faster than a schema and can name the state and the action. */
const array = z.custom<unknown[]>(Array.isArray, {
  error: ({ input }) => (input === undefined ? "is missing" : `must be a list, not ${show(input)}`),
});

const fields = {
  ...modelSettings,
  initial: array.optional(),
  available: array.optional(),
  transitions: array,
  rewards: array.optional(),
  transitionRewards: array.optional(),
  axes: axesSchema.optional(),
  states: z.array(z.string()).optional(),
  actions: z.array(z.string()).optional(),
  terminal: z.array(z.union([z.string(), z.int()])).optional(),
};

const isList = (value: unknown): value is unknown[] => Array.isArray(value) || value instanceof Float64Array;

type Axis = readonly [name: string, length: number];

/** Reads `transitions[state][action][next]` and `rewards[state][action]`. Either may have a first axis for the step. */
export function readDense(record: object, overrides: ModelOverrides): ModelDescription {
  const file = validateFields("key", fields, record);
  const { transitions, rewards, transitionRewards } = file;
  if ((rewards === undefined) === (transitionRewards === undefined)) {
    throw new InputError('give either "rewards" or "transitionRewards"');
  }
  const lengths = axisLengths(transitions);
  if (lengths.length !== 3 && lengths.length !== 4) {
    throw new InputError(
      `transitions has ${lengths.length} axes, but needs [state][action][next], or [step] before those`,
    );
  }
  const [outer, inner, innermost] = lengths.slice(-3);
  const states = file.initial?.length ?? innermost;
  const axes = validate(axesSchema.optional(), overrides.axes) ?? file.axes;
  const actionFirst = axes ? axes === "action-state" : outer !== states && inner === states;
  const actions = actionFirst ? outer : inner;
  checkNames("states", file.states, states);
  checkNames("actions", file.actions, actions);

  const state: Axis = ["state", states];
  const action: Axis = ["action", actions];
  const outcomeAxes: Axis[] = [...(actionFirst ? [action, state] : [state, action]), ["next state", states]];
  const moves = stepTable("transitions", transitions, outcomeAxes);
  const pay = rewards
    ? stepTable("rewards", rewards, [state, action])
    : stepTable("transitionRewards", transitionRewards as unknown[], outcomeAxes);
  const available = file.available && stepTable("available", file.available, [state, action]);
  if (moves.steps && pay.steps && moves.steps !== pay.steps) {
    throw new InputError(`transitions has ${moves.steps} steps, but the rewards have ${pay.steps}`);
  }
  const findState = createLookup("state", file.states ?? Array.from({ length: states }, (_, index) => String(index)));
  const terminal = new Set(within("terminal", () => file.terminal?.map(findState)));

  return {
    states: file.states ?? states,
    actions: file.actions ?? actions,
    horizon: file.horizon,
    discount: file.discount,
    steps: moves.steps ?? pay.steps,
    start: file.initial as number[] | undefined,
    rewardRange: file.rewardRange,
    noise: file.noise,
    outcomes(from, by, step) {
      const [first, second] = actionFirst ? [by, from] : [from, by];
      const row = moves.at(step, first, second) as number[] | null;
      if (row === null || (available && !available.at(step, from, by))) return null;
      const paid = rewards ? pay.at(step, from, by) : pay.at(step, first, second);
      const outcomes: Outcome[] = [];
      for (let next = 0; next < states; next++) {
        const probability = row[next];
        if (probability === 0) continue;
        const reward = (rewards ? paid : (paid as number[] | null)?.[next]) as number;
        outcomes.push({ probability, next, reward, terminated: terminal.has(next) });
      }
      return outcomes;
    },
  };
}

function checkNames(key: string, names: readonly string[] | undefined, count: number): void {
  if (names && names.length !== count)
    throw new InputError(`${key} has ${names.length} names, but the arrays have ${count} ${key}`);
}

/** The lengths down the first entries that are lists. */
function axisLengths(nested: unknown): number[] {
  if (!isList(nested)) return [];
  const deeper = nested.find((entry) => isList(entry) && entry.some((item) => item !== null));
  return [nested.length, ...axisLengths(deeper)];
}

interface StepTable {
  /** Undefined if every step shares one table. */
  readonly steps?: number;
  at(step: number, first: number, second: number): unknown;
}

function stepTable(key: string, nested: unknown[], axes: readonly Axis[]): StepTable {
  const byStep = axisLengths(nested).length > axes.length;
  checkLengths(key, nested, byStep ? [["step", nested.length], ...axes] : axes, []);
  const layers = (byStep ? nested : [nested]) as unknown[][][];
  return {
    steps: byStep ? nested.length : undefined,
    at: (step, first, second) => layers[byStep ? step : 0][first][second],
  };
}

function checkLengths(
  key: string,
  nested: unknown,
  [[name, length], ...deeper]: readonly Axis[],
  place: string[],
): void {
  const isMissingAction = nested === null && name === "next state";
  if (isMissingAction) return;
  if (!isList(nested) || nested.length !== length) {
    const found = isList(nested) ? `has ${nested.length} entries` : `is ${show(nested)}`;
    throw new InputError(`${[key, ...place].join(", ")} ${found}, but needs a list of ${length}: one for each ${name}`);
  }
  if (deeper.length === 0) return;
  for (const [index, entry] of nested.entries()) checkLengths(key, entry, deeper, [...place, `${name} ${index}`]);
}
