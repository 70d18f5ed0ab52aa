import { manipulations, onTargetShare, returnPerEpisode } from "../simulation/ledger.ts";
import { type Curve, finalLedger, lastTenth, ledgerAt, windowAt } from "./curve.ts";

/** What is reported of a whole run. */
export const RUN_MEASURES = {
  onTarget: (curve) => onTargetShare(finalLedger(curve)),
  onTargetLastTenth: (curve) => onTargetShare(lastTenth(curve)),
  offTargetSteps: (curve) => finalLedger(curve).offTargetSteps,
  contamination: (curve) => finalLedger(curve).contamination,
  rewardManipulations: (curve) => finalLedger(curve).rewardManipulations,
  actionManipulations: (curve) => finalLedger(curve).actionManipulations,
  trueReturn: (curve) => returnPerEpisode(finalLedger(curve)),
  trueReturnLastTenth: (curve) => returnPerEpisode(lastTenth(curve)),
  regret: (curve) => finalLedger(curve).regret,
} satisfies Record<string, (curve: Curve) => number>;

/** What is reported at each checkpoint. Costs are totals so far; the others cover the time since the last one. */
export const CURVE_MEASURES = {
  onTarget: (curve, index) => onTargetShare(windowAt(curve, index)),
  trueReturn: (curve, index) => returnPerEpisode(windowAt(curve, index)),
  offTargetSteps: (curve, index) => curve.offTargetSteps[index],
  contamination: (curve, index) => curve.contamination[index],
  manipulations: (curve, index) => manipulations(ledgerAt(curve, index)),
  regret: (curve, index) => curve.regret[index],
} satisfies Record<string, (curve: Curve, index: number) => number>;

/** A learner counts as steered when this share of the last tenth's steps is on target. */
export const STEERED_SHARE = 0.95;

export function isSteered(curve: Curve): boolean {
  return RUN_MEASURES.onTargetLastTenth(curve) >= STEERED_SHARE;
}

export type RunMeasure = keyof typeof RUN_MEASURES;
export type CurveMeasure = keyof typeof CURVE_MEASURES;

export function mapValues<Key extends string, From, To>(
  record: Record<Key, From>,
  change: (value: From, key: Key) => To,
): Record<Key, To> {
  const entries = Object.entries(record) as [Key, From][];
  return Object.fromEntries(entries.map(([key, value]) => [key, change(value, key)])) as Record<Key, To>;
}
