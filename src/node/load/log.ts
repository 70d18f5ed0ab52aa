import { InputError, within } from "../../errors.ts";
import { baseName } from "../../formats/file.ts";
import { decodeText } from "../../formats/text.ts";
import { listSome } from "../../input/names.ts";
import { createModel } from "../../model/create-model.ts";
import type { ModelOverrides } from "../../model/description.ts";
import { describePlace, type Model } from "../../model/model.ts";
import type { Teaching } from "../../teach/teach.ts";
import { readInput } from "../files.ts";

/** A log, as teaching needs it. */
export interface LoadedLog {
  readonly model: Model;
  /** The log's text again, with these changes to its rewards. */
  withChanges(changes: Teaching["changes"]): string;
}

export async function loadLog(path: string, overrides: ModelOverrides, allowMissing = false): Promise<LoadedLog> {
  if (overrides.discount === undefined || overrides.discount >= 1)
    throw new InputError("teaching from a log needs a --discount below 1");
  const [{ openTransitionTable }, { readTransitionRows }, { estimateFromLog }, { withRewards }] = await Promise.all([
    import("../../formats/csv-model.ts"),
    import("../../formats/transition-rows.ts"),
    import("../../formats/log.ts"),
    import("../../formats/changed-log.ts"),
  ]);
  const { bytes } = readInput(path);
  return within(path, () => {
    const text = decodeText(bytes);
    const table = openTransitionTable(text);
    if (table.has("probability") || !table.has("next"))
      throw new InputError("a log needs the columns state, action, reward and next, and no probabilities");
    const rows = readTransitionRows(table);
    // The batch learner plans for every state, wherever the log's episodes began.
    const model = createModel(
      { ...estimateFromLog(rows, true), name: baseName(path) },
      { ...overrides, start: "uniform" },
    );
    if (!allowMissing) requireEveryPair(model);
    const withChanges = (changes: Teaching["changes"]): string =>
      withRewards(text, (row) => {
        const change = changes.get(rows.state[row] * model.shape.actions + rows.action[row]);
        return change === undefined ? undefined : rows.reward[row] + change;
      });
    return { model, withChanges };
  });
}

function requireEveryPair(model: Model): void {
  const { actions, available } = model.shape;
  const missing = [...available.keys()].filter((row) => !available[row]);
  if (missing.length === 0) return;
  const places = missing.map(
    (row) => `(${describePlace(model, { state: Math.floor(row / actions), action: row % actions })})`,
  );
  throw new InputError(
    `the log never visits ${listSome(places)}. If those actions do not exist there, give --allow-missing`,
  );
}
