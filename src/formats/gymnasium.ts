import { z } from "zod";
import { InputError } from "../errors.ts";
import { show, validateFields } from "../input/validate.ts";
import { type ModelDescription, modelSettings, type Outcome } from "../model/description.ts";

/** A Python dict keyed by number arrives as an object; a list serves as well. */
type Numbered = Record<string, unknown>;

const isNumbered = (value: unknown): value is Numbered => typeof value === "object" && value !== null;

const fields = {
  ...modelSettings,
  states: z.array(z.string()).optional(),
  actions: z.array(z.string()).optional(),
  P: z.custom<Numbered>(isNumbered, "must be a table of states"),
  initial_state_distrib: z.custom<number[]>(Array.isArray, "must be a list of probabilities").optional(),
};

/** Reads `env.unwrapped.P`: `P[state][action]` lists outcomes as `[probability, next, reward, terminated]`. */
export function readGymnasium(record: object): ModelDescription {
  const { P: table, initial_state_distrib: start, ...settings } = validateFields("key", fields, record);
  const states = Object.keys(table).length;
  let actions = 0;
  for (let state = 0; state < states; state++) {
    const row = table[state];
    if (!isNumbered(row))
      throw new InputError(
        `P needs a table of actions for each state from 0 to ${states - 1}, and has none for ${state}`,
      );
    for (const key of Object.keys(row)) {
      if (!/^(0|[1-9]\d*)$/.test(key))
        throw new InputError(`P, state ${state}: the action ${show(key)} is not a number from 0`);
      actions = Math.max(actions, Number(key) + 1);
    }
  }
  if ((settings.states?.length ?? states) !== states || (settings.actions?.length ?? actions) < actions) {
    throw new InputError(`the names do not fit P, which has ${states} states and ${actions} actions`);
  }
  return {
    ...settings,
    states: settings.states ?? states,
    actions: settings.actions ?? actions,
    start,
    outcomes(state, action) {
      const outcomes = (table[state] as Numbered)[action] ?? [];
      if (!Array.isArray(outcomes)) throw new InputError(`expected a list of outcomes, not ${show(outcomes)}`);
      return outcomes.length > 0 ? outcomes.map(readOutcome) : null;
    },
  };
}

function readOutcome(entry: unknown): Outcome {
  if (!Array.isArray(entry) || entry.length !== 4 || ![true, false, 0, 1].includes(entry[3])) {
    throw new InputError(`expected an outcome [probability, next, reward, terminated], not ${show(entry)}`);
  }
  const [probability, next, reward, terminated] = entry;
  return { probability, next, reward, terminated: Boolean(terminated) };
}
