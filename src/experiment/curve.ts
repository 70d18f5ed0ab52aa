import { emptyLedger, LEDGER_KEYS, type Ledger, ledgerBetween } from "../simulation/ledger.ts";

/** The ledger at each checkpoint, one list for each total. */
export type Curve = Record<keyof Ledger, number[]>;

const POINTS_PER_DECADE = 8;

/** The last episode before a run's last tenth. */
function lastTenthStart(episodes: number): number {
  return episodes - Math.ceil(episodes / 10);
}

/** Episodes at which to record: log-spaced, then the start of the last tenth, and the end. */
export function checkpoints(episodes: number): number[] {
  const lastButOne = lastTenthStart(episodes);
  const points = new Set<number>();
  for (let index = 0; Math.round(10 ** (index / POINTS_PER_DECADE)) < 0.9 * lastButOne; index++) {
    points.add(Math.round(10 ** (index / POINTS_PER_DECADE)));
  }
  return [...points.add(lastButOne).add(episodes)].filter((episode) => episode > 0);
}

export function emptyCurve(): Curve {
  return Object.fromEntries(LEDGER_KEYS.map((key) => [key, [] as number[]])) as Curve;
}

export function extendCurve(curve: Curve, ledger: Ledger): void {
  for (const key of LEDGER_KEYS) curve[key].push(ledger[key]);
}

/** The totals at a checkpoint. Before the first they are all 0, as is any total that is newer than a stored curve. */
export function ledgerAt(curve: Curve, index: number): Ledger {
  const ledger = emptyLedger();
  if (index >= 0)
    for (const key of LEDGER_KEYS) ledger[key] = curve[key]?.[index] ?? (key === "regret" ? Number.NaN : 0);
  return ledger;
}

export function finalLedger(curve: Curve): Ledger {
  return ledgerAt(curve, curve.episodes.length - 1);
}

export function lastTenth(curve: Curve): Ledger {
  return ledgerBetween(ledgerAt(curve, curve.episodes.length - 2), finalLedger(curve));
}
