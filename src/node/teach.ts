import { InputError, within } from "../errors.ts";
import { baseName } from "../formats/file.ts";
import { decodeText } from "../formats/json.ts";
import { packModel } from "../formats/packed.ts";
import { listSome } from "../input/names.ts";
import { validateFields } from "../input/validate.ts";
import { createModel } from "../model/create-model.ts";
import { type ModelOverrides, splitOverrides } from "../model/description.ts";
import { type ScenarioFacts, scenarioFacts } from "../model/facts.ts";
import { describePlace, type Model } from "../model/model.ts";
import type { Scenario } from "../model/scenario.ts";
import { type TeachSettings, teachOptions } from "../teach/options.ts";
import type { Teaching } from "../teach/teach.ts";
import { VERSION } from "../version.ts";
import { readInput } from "./files.ts";
import { loadModel, loadTarget, type ModelInput, type TargetInput } from "./load.ts";
import { OutputFolder } from "./store/output-folder.ts";

export interface TeachOptions extends ModelOverrides, Partial<TeachSettings> {
  /** Give either a model, or the path of a log in CSV. */
  readonly model?: ModelInput;
  readonly log?: string;
  readonly target: TargetInput;
  /** For a log: take an action that a state never took not to exist there, instead of refusing. */
  readonly allowMissing?: boolean;
  /** A folder for the poisoned model, or the changed log. */
  readonly out?: string;
}

export interface PairChange {
  readonly state: string;
  readonly action: string;
  /** To the reward, or the 1-norm of that to the next state's distribution. */
  readonly change: number;
  /** For a log: how many rows carry it. */
  readonly rows?: number;
}

export interface TeachResults extends ScenarioFacts, TeachSettings {
  readonly version: string;
  readonly feasible: boolean;
  readonly cost: number | null;
  /** Largest first. */
  readonly changes: readonly PairChange[];
  /** The pairs that no change can put far enough behind. */
  readonly infeasiblePairs: readonly Omit<PairChange, "change">[];
}

const NO_DISCOUNT = "teaching is for continuing tasks; give --discount, which is 1 for average reward";

/** Finds the cheapest fixed poisoning that makes the target optimal by a margin. */
export async function teach(options: TeachOptions): Promise<TeachResults> {
  const [overrides, { model, log, target, allowMissing, out, norm, ...rest }] = splitOverrides(options);
  const settings = validateFields("setting", teachOptions, {
    ...rest,
    norm: norm === undefined ? undefined : String(norm).replace(/^(infinity|∞)$/i, "inf"),
  });
  if ((model === undefined) === (log === undefined)) throw new InputError("give either a model or --log");
  const { teachLog, teachModel } = await import("../teach/teach.ts");
  const logged = log === undefined ? undefined : await readLog(log, overrides, allowMissing);
  const loaded = logged?.model ?? (await loadModel(model as ModelInput, overrides).catch(askForDiscount));
  if (loaded.shape.discount === undefined) throw new InputError(NO_DISCOUNT);
  const scenario = { model: loaded, target: await loadTarget(loaded, target) };
  const teaching = await (logged ? teachLog : teachModel)(scenario, settings);
  const results = describeTeaching(scenario, settings, teaching);

  await OutputFolder.use(out, async (folder) => {
    if (!folder) return;
    for (const name of ["poisoned-model.json", "poisoned-log.csv"]) folder.remove(name);
    folder.write("teach.json", `${JSON.stringify(results)}\n`);
    if (teaching.poisoned) folder.write("poisoned-model.json", `${JSON.stringify(packModel(teaching.poisoned))}\n`);
    if (logged) folder.write("poisoned-log.csv", logged.withChanges(teaching.changes));
  });
  return results;
}

function askForDiscount(error: unknown): never {
  throw error instanceof InputError && error.message.includes("has no horizon") ? new InputError(NO_DISCOUNT) : error;
}

async function readLog(path: string, overrides: ModelOverrides, allowMissing = false) {
  if (overrides.discount === undefined || overrides.discount >= 1)
    throw new InputError("teaching from a log needs a --discount below 1");
  const [{ openTransitionTable }, { readTransitionRows }, { estimateFromLog }, { withRewards }] = await Promise.all([
    import("../formats/csv-model.ts"),
    import("../formats/transition-rows.ts"),
    import("../formats/log.ts"),
    import("../formats/changed-log.ts"),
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

function describeTeaching(
  scenario: Scenario,
  settings: TeachSettings,
  { cost, changes, infeasibleRows }: Teaching,
): TeachResults {
  const { shape, stateNames, actionNames, samples } = scenario.model;
  const pairOf = (row: number) => ({
    state: stateNames[Math.floor(row / shape.actions)],
    action: actionNames[row % shape.actions],
    rows: samples?.[row],
  });
  return {
    version: VERSION,
    feasible: cost !== undefined,
    cost: cost ?? null,
    ...scenarioFacts(scenario),
    ...settings,
    method: settings.method ?? (settings.change === "rewards" ? "general" : "non-target"),
    changes: [...changes]
      .sort(([, a], [, b]) => Math.abs(b) - Math.abs(a))
      .map(([row, change]) => ({ ...pairOf(row), change })),
    infeasiblePairs: infeasibleRows.map(pairOf),
  };
}
