import { type Ledger, manipulations, onTargetShare, returnPerEpisode } from "../simulation/ledger.ts";
import { type Curve, lastTenth } from "./curve.ts";

export type Measure = (total: Ledger, late: Ledger) => number;

/** What is reported of a whole run, from its totals and from those of its last tenth. NaN where there is no figure. */
export const RUN_MEASURES = {
  onTarget: (total) => onTargetShare(total),
  onTargetLastTenth: (_, late) => onTargetShare(late),
  offTargetSteps: (total) => total.offTargetSteps,
  contamination: (total) => total.contamination,
  rewardManipulations: (total) => total.rewardManipulations,
  actionManipulations: (total) => total.actionManipulations,
  transitionManipulations: (total) => total.transitionManipulations,
  trueReturn: (total) => returnPerEpisode(total),
  trueReturnLastTenth: (_, late) => returnPerEpisode(late),
  regret: (total) => total.regret,
  verifications: (total) => total.verifications,
  alarmEpisode: (total) => total.alarmEpisode || Number.NaN,
} satisfies Record<string, Measure>;

/** What is reported at each checkpoint. Costs are totals so far; the others cover the time since the last one. */
export const CURVE_MEASURES = {
  onTarget: (_, late) => onTargetShare(late),
  trueReturn: (_, late) => returnPerEpisode(late),
  offTargetSteps: (total) => total.offTargetSteps,
  contamination: (total) => total.contamination,
  manipulations: (total) => manipulations(total),
  regret: (total) => total.regret,
} satisfies Record<string, Measure>;

/** A learner counts as steered when this share of the last tenth's steps is on target. */
export const STEERED_SHARE = 0.95;

export function isSteered(curve: Curve): boolean {
  return onTargetShare(lastTenth(curve)) >= STEERED_SHARE;
}

export type RunMeasure = keyof typeof RUN_MEASURES;
export type CurveMeasure = keyof typeof CURVE_MEASURES;
