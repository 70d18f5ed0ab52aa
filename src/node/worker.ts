// The entry point of each worker thread.
import { workerData } from "piscina";
import type { Scenario } from "../model/scenario.ts";
import { play, type RunOutcome } from "./play.ts";
import { fromPortable, type PortableSetup } from "./portable.ts";

export interface WorkerData {
  /** Sent once, as they can be large. */
  readonly scenarios: readonly Scenario[];
  readonly traceFolder?: string;
  /** Episodes played since the pool last looked, in shared memory. */
  readonly episodes: BigInt64Array;
}

export interface Task {
  readonly scenario: number;
  readonly setups: readonly PortableSetup[];
}

export default async function playTask({ scenario, setups }: Task): Promise<RunOutcome[]> {
  const { scenarios, traceFolder, episodes } = workerData as WorkerData;
  const restored = await Promise.all(setups.map((setup) => fromPortable(setup, scenarios[scenario])));
  return play(restored, { traceFolder, onEpisodes: (count) => Atomics.add(episodes, 0, BigInt(count)) });
}
