import type { RunOutcome } from "../../experiment/run.ts";
import { type RunSetup, runId, specOf } from "../../experiment/run-spec.ts";

interface Request {
  readonly setup: RunSetup;
  readonly settle: (outcome: Promise<RunOutcome>) => void;
}

/** Gathers runs that are asked for together and differ only in seed and budget, so that they can be played as a batch. */
export class Batcher {
  private readonly playBatch: (setups: RunSetup[]) => Promise<RunOutcome[]>;
  private readonly largest: number;
  private readonly gathering = new Map<string, Request[]>();

  constructor(playBatch: (setups: RunSetup[]) => Promise<RunOutcome[]>, largest: number) {
    this.playBatch = playBatch;
    this.largest = largest;
  }

  play(setup: RunSetup): Promise<RunOutcome> {
    const key = runId(
      specOf({ ...setup, seed: 0, limits: { reach: setup.limits.reach, maxChange: setup.limits.maxChange } }),
    );
    if (!this.gathering.has(key)) {
      this.gathering.set(key, []);
      setImmediate(() => this.start(key));
    }
    return new Promise((settle) => this.gathering.get(key)?.push({ setup, settle }));
  }

  private start(key: string): void {
    const requests = this.gathering.get(key) ?? [];
    this.gathering.delete(key);
    while (requests.length > 0) {
      const batch = requests.splice(0, this.largest);
      const playing = this.playBatch(batch.map(({ setup }) => setup));
      for (const [index, { settle }] of batch.entries()) settle(playing.then((outcomes) => outcomes[index]));
    }
  }
}
