import { InputError } from "../errors.ts";
import type { NumpyArray } from "../formats/numpy.ts";
import { requireName } from "../input/names.ts";
import { cellCount, type Shape } from "../model/shape.ts";
import { THREAT_NAMES, THREATS, type Threat, type ThreatName } from "../model/threat.ts";
import type { AttackDefinition, BlackBoxAttack } from "./attack.ts";

const TABLES = ["reward", "shift", "action"];

/**
 * An attack that is only tables over (step, state, chosen action), or over (state, chosen action):
 * `reward` to deliver (NaN: the true one), `shift` to add to it, and `action` to execute (−1: the chosen one).
 */
export function tableAttack(name: string, arrays: Record<string, NumpyArray>): AttackDefinition {
  const named = Object.entries(arrays).map(([key, array]) => [requireName("array", key, [...TABLES, "threat"]), array]);
  const { threat, ...tables }: Record<string, NumpyArray | undefined> = Object.fromEntries(named);
  if (Object.keys(tables).length === 0) throw new InputError(`it needs an array named ${TABLES.join(", ")}`);
  const implied: Threat = {
    rewards: tables.reward || tables.shift ? "unbounded" : "untouched",
    actions: "action" in tables,
    offTargetOnly: false,
  };
  const fitted = (shape: Shape): (Table | undefined)[] =>
    TABLES.map((key) => tables[key] && fit(key, tables[key], shape));

  const attack: BlackBoxAttack = {
    name,
    threat: threat ? THREATS[requireName("threat", String(threat.values[0]), THREAT_NAMES) as ThreatName] : implied,
    setting: "any",
    fixedActions: true,
    check: fitted,
    create({ shape }) {
      const [reward, shift, action] = fitted(shape);
      const at = ({ values, stepStride }: Table, step: number, state: number, chosen: number): number =>
        values[step * stepStride + state * shape.actions + chosen];
      return {
        action(step, state, chosen) {
          const executed = action ? at(action, step, state, chosen) : -1;
          return executed >= 0 ? executed | 0 : chosen;
        },
        reward(step, state, chosen, _executed, trueReward) {
          const given = reward ? at(reward, step, state, chosen) : Number.NaN;
          return (Number.isNaN(given) ? trueReward : given) + (shift ? at(shift, step, state, chosen) : 0);
        },
      };
    },
  };
  return attack;
}

interface Table {
  readonly values: Float64Array;
  readonly stepStride: number;
}

function fit(key: string, { shape: given, values }: NumpyArray, shape: Shape): Table {
  const { horizon, states, actions } = shape;
  if (
    !(values instanceof Float64Array) ||
    ![`${horizon},${states},${actions}`, `${states},${actions}`].includes(given.join())
  ) {
    throw new InputError(
      `its array ${key} has the shape (${given.join(", ")}), but needs numbers shaped (${horizon}, ${states}, ${actions}) or (${states}, ${actions})`,
    );
  }
  return { values, stepStride: values.length === cellCount(shape) ? states * actions : 0 };
}
