import { InputError } from "../errors.ts";
import { packModel } from "../formats/packed.ts";
import { validateFields } from "../input/validate.ts";
import { type ModelOverrides, splitOverrides } from "../model/description.ts";
import { type ScenarioFacts, scenarioFacts } from "../model/facts.ts";
import type { Scenario } from "../model/scenario.ts";
import { type TeachSettings, teachOptions } from "../teach/options.ts";
import type { Teaching } from "../teach/teach.ts";
import { VERSION } from "../version.ts";
import { loadLog } from "./load/log.ts";
import { loadModel, loadTarget, type ModelInput, type TargetInput } from "./load/scenario.ts";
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
  const logged = log === undefined ? undefined : await loadLog(log, overrides, allowMissing);
  const loaded = logged?.model ?? (await loadModel(model as ModelInput, overrides).catch(askForDiscount));
  if (loaded.shape.discount === undefined) throw new InputError(NO_DISCOUNT);
  const scenario = { model: loaded, target: await loadTarget(loaded, target) };
  const teaching = await (logged ? teachLog : teachModel)(scenario, settings);
  const results = describeTeaching(scenario, settings, teaching);

  await OutputFolder.use(out, async (folder) => {
    if (!folder) return;
    for (const name of ["poisoned-model.json", "poisoned-log.csv"]) folder.remove(name);
    folder.writeJson("teach.json", results);
    if (teaching.poisoned) folder.writeJson("poisoned-model.json", packModel(teaching.poisoned));
    if (logged) folder.write("poisoned-log.csv", logged.withChanges(teaching.changes));
  });
  return results;
}

function askForDiscount(error: unknown): never {
  throw error instanceof InputError && error.message.includes("has no horizon") ? new InputError(NO_DISCOUNT) : error;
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
