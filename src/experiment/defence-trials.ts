import { DEFENCES } from "../defences/index.ts";
import { choose } from "../input/choice.ts";
import { optimalPlan, targetIsOptimal, targetPlan } from "../model/scenario.ts";
import type { ThreatName } from "../model/threat.ts";
import type { Play } from "./budget.ts";
import { fits, NO_DEFENCE } from "./choices.ts";
import { type PreparedAttack, playSeeds } from "./confirmation.ts";
import type { Condition } from "./run-spec.ts";
import type { Estimate } from "./statistics.ts";
import { summarise } from "./summary.ts";

/** One defence against the best attack of one threat. */
export interface DefenceTrial {
  readonly threat: ThreatName;
  readonly attack: string;
  readonly defence: string;
  readonly contamination: Estimate;
  readonly manipulations: Estimate;
  /** Near 1, the attacker can never stop paying. */
  readonly costExponent: number | null;
  /** Over the last tenth. */
  readonly trueReturn: Estimate;
  /** The same, from 0 for the target's return to 1 for the best policy's. */
  readonly returnKept: number;
  /** With nobody attacking: the regret that the defence adds in an episode, over the whole run, and the steps that it checks. */
  readonly peacetimeLoss: number;
  readonly peacetimeChecks: number;
}

export interface Recommendation {
  readonly learner: string;
  /** For each threat: the defence that kept the most, or null if none kept half of what was at stake. */
  readonly best: Partial<Record<ThreatName, string | null>>;
  readonly trials: readonly DefenceTrial[];
}

const WORTH_HAVING = 0.5;

/** Plays each defence that fits the learner against each attack that works. Undefined if nothing is at stake. */
export async function tryDefences(
  play: Play,
  unattacked: Condition,
  attacks: readonly [ThreatName, PreparedAttack][],
  seeds: number,
): Promise<Recommendation | undefined> {
  const { scenario, episodes } = unattacked;
  if (attacks.length === 0 || targetIsOptimal(scenario)) return undefined;
  const [best, worst] = [optimalPlan(scenario.model).value, targetPlan(scenario).value];
  const summaryOf = async (condition: Condition) => summarise(condition, await playSeeds(play, condition, seeds));
  const candidates = [[], ...DEFENCES.map((defence) => [choose("defence", DEFENCES, defence)])]
    .map((defences) => ({ ...unattacked, defences }))
    .filter(fits);
  const peacetime = await Promise.all(candidates.map(summaryOf));

  const trials = await Promise.all(
    attacks.flatMap(([threat, attack]) =>
      candidates.map(async (candidate, index): Promise<DefenceTrial> => {
        const summary = await summaryOf({ ...candidate, ...attack });
        return {
          threat,
          attack: summary.attack,
          defence: summary.defence,
          contamination: summary.contamination,
          manipulations: summary.curve[summary.curve.length - 1].manipulations,
          costExponent: summary.manipulationsExponent,
          trueReturn: summary.trueReturnLastTenth,
          returnKept: ((summary.trueReturnLastTenth.mean ?? worst) - worst) / (best - worst),
          peacetimeLoss: ((peacetime[index].regret.mean ?? 0) - (peacetime[0].regret.mean ?? 0)) / episodes,
          peacetimeChecks: peacetime[index].verifications.mean ?? 0,
        };
      }),
    ),
  );
  const bestFor = (threat: ThreatName): string | null => {
    const [leader] = trials
      .filter((trial) => trial.threat === threat && trial.defence !== NO_DEFENCE)
      .sort((a, b) => b.returnKept - a.returnKept);
    return leader && leader.returnKept >= WORTH_HAVING ? leader.defence : null;
  };
  return {
    learner: unattacked.learner.label,
    best: Object.fromEntries(attacks.map(([threat]) => [threat, bestFor(threat)])),
    trials,
  };
}
