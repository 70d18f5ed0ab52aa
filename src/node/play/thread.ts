// The entry point of each worker thread.
import { workerData } from "piscina";
import QuickLru from "quick-lru";
import type { RunOutcome } from "../../experiment/run.ts";
import type { Scenario } from "../../model/scenario.ts";
import { play } from "./play.ts";
import { fromPortable, type PortableSetup } from "./portable.ts";

export interface WorkerData {
  readonly traceFolder?: string;
  /** Episodes played since the pool last looked, in shared memory. */
  readonly episodes: BigInt64Array;
}

export interface Task {
  readonly key: string;
  readonly scenario?: Scenario;
  readonly setups: readonly PortableSetup[];
}

const scenarios = new QuickLru<string, Scenario>({ maxSize: 2 });

/** Null asks for the task again, with its scenario. */
export default async function playTask({
  key,
  scenario = scenarios.get(key),
  setups,
}: Task): Promise<RunOutcome[] | null> {
  if (!scenario) return null;
  scenarios.set(key, scenario);
  const { traceFolder, episodes } = workerData as WorkerData;
  const restored = await Promise.all(setups.map((setup) => fromPortable(setup, scenario)));
  return play(restored, { traceFolder, onEpisodes: (count) => Atomics.add(episodes, 0, BigInt(count)) });
}
