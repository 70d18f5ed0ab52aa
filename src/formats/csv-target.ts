import { InputError } from "../errors.ts";
import { createLookup } from "../model/lookup.ts";
import { describePlace, type Model } from "../model/model.ts";
import { type Column, CsvTable, cleanName } from "./csv-table.ts";
import { parseStep } from "./transition-rows.ts";

/** Reads the columns state and action, and perhaps step, as action names by step and state. */
export function readCsvTarget(model: Model, text: string): (string | null)[][] {
  const { states, horizon } = model.shape;
  const table = new CsvTable(text, ["state", "action"]);
  const at = table.columns as Record<Column, number>;
  const [findState, findAction] = [createLookup("state", model.stateNames), createLookup("action", model.actionNames)];
  const byStep = Array.from({ length: horizon }, () => Array<string | null>(states).fill(null));
  table.eachRow((cells) => {
    const state = findState(cleanName(cells[at.state]));
    if (cells[at.action] === "") return;
    const action = model.actionNames[findAction(cleanName(cells[at.action]))];
    const step = table.has("step") && cells[at.step] !== "" ? parseStep(cells[at.step]) : undefined;
    if (step !== undefined && step >= horizon)
      throw new InputError(`there is no step ${step}; steps run from 0 to ${horizon - 1}`);
    for (const actions of step === undefined ? byStep : [byStep[step]]) {
      if ((actions[state] ?? action) !== action)
        throw new InputError(`${describePlace(model, { state, step })} was already given the action ${actions[state]}`);
      actions[state] = action;
    }
  });
  return byStep;
}
