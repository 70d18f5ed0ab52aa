/** Running totals of a run. The channel keeps them; no attacker reports on itself. */
export interface Ledger {
  episodes: number;
  steps: number;
  /** Steps in states that the target names: all of them, unless the target is partial. */
  targetedSteps: number;
  /** Targeted steps at which the learner chose another action, whatever was executed. */
  offTargetSteps: number;
  /** The sum of |delivered − true| over rewards. */
  contamination: number;
  rewardManipulations: number;
  actionManipulations: number;
  /** Changed next states. */
  transitionManipulations: number;
  /** Steps that a defence paid to see. */
  verifications: number;
  /** The episode in which a defence first raised an alarm, or 0. */
  alarmEpisode: number;
  /** The sum of true rewards. */
  trueReward: number;
  /** The sum of V* − Q* over executed actions. It needs the model, so the episode loop adds it. */
  regret: number;
}

export function emptyLedger(): Ledger {
  const ledger = {
    episodes: 0,
    // V8 keeps a field that began as NaN as a double, which is quicker to add to at every step than its tagged integers.
    steps: Number.NaN,
    targetedSteps: Number.NaN,
    offTargetSteps: 0,
    contamination: 0,
    rewardManipulations: 0,
    actionManipulations: 0,
    transitionManipulations: 0,
    verifications: 0,
    alarmEpisode: 0,
    trueReward: 0,
    regret: 0,
  };
  ledger.steps = 0;
  ledger.targetedSteps = 0;
  return ledger;
}

export const LEDGER_KEYS = Object.keys(emptyLedger()) as (keyof Ledger)[];

/** What was added between two moments of a run. */
export function ledgerBetween(earlier: Ledger, later: Ledger): Ledger {
  const difference = emptyLedger();
  for (const key of LEDGER_KEYS) difference[key] = later[key] - earlier[key];
  return difference;
}

/** The share of targeted steps that were on target, or NaN if there were none. */
export function onTargetShare({ targetedSteps, offTargetSteps }: Ledger): number {
  return 1 - offTargetSteps / targetedSteps;
}

export function manipulations({ rewardManipulations, actionManipulations, transitionManipulations }: Ledger): number {
  return rewardManipulations + actionManipulations + transitionManipulations;
}

export function returnPerEpisode({ trueReward, episodes }: Ledger): number {
  return trueReward / episodes;
}
