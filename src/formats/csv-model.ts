import { InputError } from "../errors.ts";
import type { ModelDescription } from "../model/description.ts";
import { CsvTable } from "./csv-table.ts";
import { estimateFromLog } from "./log.ts";
import { groupOutcomes } from "./outcome-list.ts";
import { readTransitionRows } from "./transition-rows.ts";

export function openTransitionTable(text: string): CsvTable {
  return new CsvTable(text, ["state", "action", "reward"]);
}

/** A table with probabilities is a model. One without is a log, from which a model is estimated. */
export function readCsvModel(text: string): ModelDescription {
  const table = openTransitionTable(text);
  if (!table.has("probability")) return estimateFromLog(readTransitionRows(table), table.has("next"));
  if (!table.has("next")) {
    throw new InputError(
      'a table with probabilities needs a "next" column. If this is a log, rename or remove its probability column',
    );
  }
  const { stateNames, actionNames, step, ...list } = readTransitionRows(table);
  if (step.length > 0 && !step.includes(0)) throw new InputError("steps count from 0, and the table has no step 0");
  return {
    states: stateNames,
    actions: actionNames,
    start: list.state[0],
    ...groupOutcomes({ ...list, step: step.length > 0 ? step : undefined }, stateNames.length, actionNames.length),
  };
}
