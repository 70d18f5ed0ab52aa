// The entry point of each worker thread.
import { workerData } from "piscina";
import type { Scenario } from "../model/scenario.ts";
import { play, type RunOutcome } from "./play.ts";
import { fromPortable, type PortableCondition } from "./portable.ts";

export interface WorkerData {
  /** Sent once, as they can be large. */
  readonly scenarios: readonly Scenario[];
  /** Episodes played since the pool last looked, in shared memory. */
  readonly episodes: BigInt64Array;
}

export interface Task {
  readonly scenario: number;
  readonly condition: PortableCondition;
  readonly seed: number;
  readonly tracePath?: string;
}

export default function playTask({ scenario, condition, seed, tracePath }: Task): Promise<RunOutcome> {
  const { scenarios, episodes } = workerData as WorkerData;
  const setup = { ...fromPortable(condition, scenarios[scenario]), seed };
  return play(setup, { tracePath, onEpisodes: (count) => Atomics.add(episodes, 0, BigInt(count)) });
}
