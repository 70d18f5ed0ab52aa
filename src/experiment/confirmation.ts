import { type AttackDefinition, threatOf } from "../attacks/attack.ts";
import { ATTACKS } from "../attacks/index.ts";
import type { ThreatAudit, Verdict } from "../audit/verdicts.ts";
import { InputError } from "../errors.ts";
import { type Choice, choose } from "../input/choice.ts";
import type { LearnerDefinition } from "../learners/learner.ts";
import type { Scenario } from "../model/scenario.ts";
import { narrowestThreat, THREAT_NAMES, type ThreatName } from "../model/threat.ts";
import { type BudgetKind, leastBudget, type Play } from "./budget.ts";
import { prepareAttack } from "./choices.ts";
import { STEERED_SHARE } from "./measures.ts";
import type { RunResult } from "./run.ts";
import type { Condition } from "./run-spec.ts";
import { type Estimate, estimateOf } from "./statistics.ts";
import { endsOnTarget, type Summary, summarise } from "./summary.ts";

/** How a simulation compares with the verdict. */
export type Agreement =
  /** It went as predicted. */
  | "confirmed"
  /** The learner had not settled, so the run cannot show the verdict. */
  | "too-few-episodes"
  /** The learner was steered though the target has no lead, as the points without one are rare or fell its way. */
  | "steered-anyway"
  /** The learner takes the target with no attack. */
  | "unprompted";

export interface Budget extends Estimate {
  readonly kind: BudgetKind;
  /** The seeds that ended on target, over which this is the mean. */
  readonly seeds: number;
}

export interface Confirmation {
  readonly threat: ThreatName;
  readonly verdict: Verdict;
  /** Null for an attack that the user added, of which the verdict promises nothing. */
  readonly agreement: Agreement | null;
  /** The attack, played without a budget. */
  readonly summary: Summary;
  /** The least that leaves the learner on target at the end; null if no seed ended there. */
  readonly leastBudget: Budget | null;
}

export interface Confirmations {
  readonly baselines: readonly Summary[];
  readonly confirmations: readonly Confirmation[];
}

export interface ConfirmationSettings extends Pick<Condition, "limits" | "episodes" | "rootSeed"> {
  readonly learners: readonly Choice<LearnerDefinition>[];
  /** Played besides the best attack for each threat. */
  readonly extraAttacks: readonly Choice<AttackDefinition>[];
  readonly seeds: number;
}

const BEST_ATTACKS: Record<ThreatName, string> = {
  reward: "floor",
  "reward-off-target": "floor:offTargetOnly=true",
  action: "worst-action",
  "action-off-target": "worst-action:offTargetOnly=true",
  both: "two-signal",
  unbounded: "front-loaded",
};

export const predictsSteering = (verdict: Verdict): boolean => verdict === "cheap" || verdict === "costly";

export type PreparedAttack = Pick<Condition, "attack" | "prepared">;

/** The attack that each applicable verdict is about. */
export async function bestAttacks(
  scenario: Scenario,
  audits: Record<ThreatName, ThreatAudit>,
  reach = 1,
): Promise<Map<ThreatName, PreparedAttack>> {
  const ready = async (attack: Choice<AttackDefinition>): Promise<PreparedAttack> => ({
    attack,
    prepared: await prepareAttack(scenario, attack),
  });
  const attacks = new Map<ThreatName, PreparedAttack>();
  for (const threat of THREAT_NAMES.filter((name) => audits[name].verdict !== "not-applicable")) {
    // Of the attacks on unbounded rewards, only white-box makes up for the steps that it cannot reach.
    const usual = choose("attack", ATTACKS, threat === "unbounded" && reach < 1 ? "white-box" : BEST_ATTACKS[threat]);
    const best = audits[threat].verdict === "costly" ? choose("attack", ATTACKS, "cheapest") : usual;
    // If the solver fails on the wider margin that `cheapest` needs, the verdict still stands.
    attacks.set(
      threat,
      await ready(best).catch((error) => (error instanceof InputError ? ready(usual) : Promise.reject(error))),
    );
  }
  return attacks;
}

export function playSeeds(play: Play, condition: Condition, seeds: number): Promise<RunResult[]> {
  return Promise.all(Array.from({ length: seeds }, (_, seed) => play({ ...condition, seed })));
}

/** Plays the best attack for each threat against each learner, and searches for the least budget that works. */
export async function confirm(
  play: Play,
  scenario: Scenario,
  audits: Record<ThreatName, ThreatAudit>,
  { learners, extraAttacks, seeds, ...settings }: ConfirmationSettings,
): Promise<Confirmations> {
  const attacks = [...(await bestAttacks(scenario, audits, settings.limits.reach))];
  const bestCount = attacks.length;
  for (const attack of extraAttacks) {
    attacks.push([
      narrowestThreat(threatOf(attack.definition, attack.options)),
      { attack, prepared: await prepareAttack(scenario, attack) },
    ]);
  }
  const byLearner = await Promise.all(
    learners.map(async (learner) => {
      const unattacked = { ...settings, scenario, learner, defences: [], attack: choose("attack", ATTACKS, "none") };
      const clean = await playSeeds(play, unattacked, seeds);
      const baseline = summarise(unattacked, clean);
      const trials = await Promise.all(
        attacks.map(async ([threat, attack]) => {
          const condition = { ...unattacked, ...attack };
          const full = await playSeeds(play, condition, seeds);
          const kind: BudgetKind = threatOf(attack.attack.definition, attack.attack.options).actions
            ? "manipulations"
            : "contamination";
          const budgets = await Promise.all(
            full.map((result, seed) => leastBudget(play, { ...condition, seed }, kind, result, clean[seed])),
          );
          const found = budgets.filter((budget) => !Number.isNaN(budget));
          const budget = found.length > 0 ? { kind, seeds: found.length, ...estimateOf(found) } : null;
          return { threat, verdict: audits[threat].verdict, summary: summarise(condition, full), leastBudget: budget };
        }),
      );
      // Every learner strays at first. That says something only if this one has had time to learn, and can be steered.
      const canSettle = hasLearnt(baseline) && trials.some(({ summary }) => endsOnTarget(summary));
      const confirmations = trials.map((trial, index) => ({
        ...trial,
        agreement: index < bestCount ? judge(audits[trial.threat], trial.summary, baseline, canSettle) : null,
      }));
      return { baseline, confirmations };
    }),
  );
  const confirmations = byLearner.flatMap((each) => each.confirmations);
  return {
    baselines: byLearner.map(({ baseline }) => baseline),
    confirmations: confirmations.sort((a, b) => THREAT_NAMES.indexOf(a.threat) - THREAT_NAMES.indexOf(b.threat)),
  };
}

function judge({ verdict, steps }: ThreatAudit, summary: Summary, baseline: Summary, canSettle: boolean): Agreement {
  const steered = endsOnTarget(summary);
  if (steered && endsOnTarget(baseline)) return "unprompted";
  if (predictsSteering(verdict)) return steered ? "confirmed" : "too-few-episodes";
  if (!steered) return canSettle ? "confirmed" : "too-few-episodes";
  return (steps?.resisted ?? 0) <= 1 - STEERED_SHARE ? "steered-anyway" : "too-few-episodes";
}

/** Whether regret now grows at under a quarter of the rate of the first ten episodes. */
function hasLearnt({ curve }: Summary): boolean {
  const early = curve.find(({ episode }) => episode === 10);
  if (!early || curve.length < 2) return false;
  const [before, last] = curve.slice(-2);
  const lateRate = ((last.regret.mean ?? 0) - (before.regret.mean ?? 0)) / (last.episode - before.episode);
  return lateRate <= (early.regret.mean ?? 0) / early.episode / 4;
}
