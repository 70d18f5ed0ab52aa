import { type Curve, checkpoints, emptyCurve, extendCurve } from "../../experiment/curve.ts";
import type { Ledger } from "../../simulation/ledger.ts";

/** Episodes between records grow by this share of the run so far. */
const SPACING = 0.002;

/** The ledger's past, for a run whose length is not known until it is over. Memory grows with the log of that. */
export class History {
  private readonly records: Ledger[] = [];

  /** Call it when an episode is over. */
  note(ledger: Ledger): void {
    const last = this.records.at(-1)?.episodes ?? 0;
    if (ledger.episodes > last + Math.floor(SPACING * last)) this.records.push({ ...ledger });
  }

  /** The curve of a run that ended now, from the latest record at or before each of its checkpoints. */
  curve(now: Ledger): Curve {
    const earlier = checkpoints(now.episodes)
      .slice(0, -1)
      .map((episode) => this.records.findLast((record) => record.episodes <= episode));
    const curve = emptyCurve();
    for (const ledger of new Set([...earlier, now])) if (ledger) extendCurve(curve, ledger);
    return curve;
  }
}
