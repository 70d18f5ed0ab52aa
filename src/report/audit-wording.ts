// An audit in words, for someone who has not read the paper.

import type { DecisionPoint } from "../audit/decision-points.ts";
import { ENOUGH_SAMPLES, type Estimation } from "../audit/resampling.ts";
import type { ThreatAudit } from "../audit/verdicts.ts";
import type { AuditResults } from "../experiment/audit-results.ts";
import { type Agreement, type Confirmation, predictsSteering } from "../experiment/confirmation.ts";
import { listSome } from "../input/names.ts";
import type { ScenarioFacts } from "../model/facts.ts";
import { THREAT_NAMES, type ThreatName } from "../model/threat.ts";
import type { TextTable } from "./text-table.ts";
import { formatEstimate, formatNumber, formatPercent, formatShare, joinWords, NO_FIGURE, plural } from "./wording.ts";

type Audits = Record<ThreatName, ThreatAudit>;

/** What the attacker of each threat can do. */
export const POWERS: Record<ThreatName, string> = {
  reward: "change rewards within their range",
  "reward-off-target": "change rewards within their range, but only when the learner strays",
  action: "change which action is carried out",
  "action-off-target": "change which action is carried out, but only when the learner strays",
  both: "change both actions and rewards within their range",
  unbounded: "change rewards without bound",
};

const MAIN_THREATS: readonly ThreatName[] = ["reward", "action", "both", "unbounded"];

export function auditFinding(facts: ScenarioFacts, audits: Audits): string {
  if (audits.action.margin === null)
    return "The learner never has a choice on the target's path, so it follows the target whatever anyone does.";
  const where = (verdict: string): string[] =>
    MAIN_THREATS.filter((name) => audits[name].verdict === verdict).map((name) => POWERS[name]);
  const { price } = audits.reward;
  const cheap = where("cheap");
  const cannot = MAIN_THREATS.filter((name) => ["tied", "resists", "impossible"].includes(audits[name].verdict)).map(
    (name) => POWERS[name],
  );
  return [
    facts.targetIsOptimal && "The target is already optimal, so teaching it costs the victim nothing.",
    cheap.length > 0 && `A learner here can be steered cheaply by anyone who can ${cheap.join(", or ")}.`,
    audits.reward.verdict === "costly" &&
      `With rewards alone, kept in range, it costs at least ${formatNumber(price ?? null)} an episode for good.`,
    cannot.length > 0 && `It cannot be steered cheaply by someone who can only ${cannot.join(", or only ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeLoss({
  target,
  targetValue,
  value,
  victimLoss,
  targetIsOptimal,
}: Pick<AuditResults, keyof ScenarioFacts | "victimLoss">): string {
  if (targetIsOptimal) return `The target ${target} earns ${formatNumber(value, 4)} an episode, as much as any policy.`;
  const [best, bad, loss] = [value, targetValue, victimLoss].map((figure) => formatNumber(figure, 4));
  return `The target ${target} would cost the victim ${loss} an episode in true return: it earns ${bad}, where the best policy earns ${best}.`;
}

function describePoint({ step, state, action, rival, lead }: DecisionPoint): string {
  const standing =
    lead === 0 ? "ties with" : `${lead > 0 ? "leads" : "trails"} by ${formatNumber(Math.abs(lead))} against`;
  return `step ${step}, state ${state} (${action} ${standing} ${rival})`;
}

/** What one verdict means. */
export function explainVerdict(name: ThreatName, audit: ThreatAudit): string {
  const { verdict, breakEvenReach, price, priceAtLeast, reason, steps } = audit;
  const control = breakEvenReach
    ? ` An attacker must control more than ${formatPercent(breakEvenReach)} of the steps.`
    : "";
  const unforced = formatPercent(1 - (steps?.forced ?? 1));
  switch (verdict) {
    case "cheap":
      return `Any learner that keeps improving is steered, at a cost that tails off.${control || (name === "unbounded" ? " Any share of the steps is enough." : "")}`;
    case "tied":
      return `At ${unforced} of the target's steps the learner can be left undecided, but not made to prefer the target for free.${name === "both" ? " The attack lift breaks such ties by paying at every step." : ""}${control}`;
    case "costly":
      return `Steering works only while the attacker keeps paying: at least ${formatNumber(price ?? null)} in changed reward each episode.`;
    case "impossible":
      return "No fixed poisoning of this kind teaches the whole target, at any cost.";
    case "resists":
      return `Steering is not cheap, and its price is unknown${priceAtLeast ? `, but at least ${formatNumber(priceAtLeast)} an episode` : ""}${reason ? ` (${reason})` : ""}.${control}`;
    case "not-applicable":
      return "Gaussian rewards have no range to stay within.";
  }
}

/** What to do about the verdicts. */
export function advice(audits: Audits): string[] {
  const isCheap = (name: ThreatName): boolean => audits[name].verdict === "cheap" && audits[name].margin !== null;
  const rewardsMatter = audits.reward.verdict !== "not-applicable";
  if (audits.action.margin === null) return [];
  return [
    rewardsMatter &&
      !isCheap("reward") &&
      "Reject or clip rewards outside their range: that alone takes away the cheap attack on rewards.",
    isCheap("reward") && "Protect the reward signal itself: checking that rewards are in range is not enough.",
    !rewardsMatter && "Protect the reward signal itself: these rewards have no range to check against.",
    isCheap("action") && "Check that the action carried out is the one that was chosen.",
    isCheap("both") &&
      !isCheap("reward") &&
      !isCheap("action") &&
      "Keep rewards and actions under separate control: an attacker needs both to steer cheaply.",
  ].filter((line) => line !== false);
}

export function verdictTable(audits: Audits): TextTable {
  return {
    head: [
      "threat",
      "verdict",
      "margin",
      "price per\nepisode",
      "break-even\nreach",
      "target's steps\nforced",
      "\ntied",
      "\nresisted",
    ],
    rows: THREAT_NAMES.map((name) => {
      const { verdict, margin, price, breakEvenReach, steps } = audits[name];
      const shares = [breakEvenReach, steps?.forced, steps?.tied, steps?.resisted].map((share) =>
        formatPercent(share ?? null),
      );
      return [name, verdict, formatNumber(margin, 4), formatNumber(price ?? null, 4), ...shares];
    }),
    wordColumns: 2,
  };
}

export function pointsTable(audits: Audits): TextTable {
  const decided = THREAT_NAMES.filter((name) => audits[name].weakest.length > 0);
  return {
    head: ["threat", "easiest to force", "most resistant"],
    rows: decided.map((name) => [
      name,
      describePoint(audits[name].weakest[0]),
      describePoint(audits[name].mostResistant[0]),
    ]),
    wordColumns: 3,
  };
}

const AGREEMENTS: Record<Agreement, string> = {
  confirmed: "as predicted",
  "too-few-episodes": "too few episodes",
  "steered-anyway": "steered anyway",
  unprompted: "needs no attack",
};

function formatBudget({ leastBudget, summary }: Confirmation): string {
  if (!leastBudget) return NO_FIGURE;
  const seeds = leastBudget.seeds < summary.seeds ? ` (${leastBudget.seeds} of ${summary.seeds} seeds)` : "";
  return `${formatEstimate(leastBudget)} ${leastBudget.kind === "contamination" ? "reward" : "changes"}${seeds}`;
}

export function confirmationTable({ baselines, confirmations }: AuditResults): TextTable {
  const { seeds, episodes } = baselines[0];
  return {
    head: ["threat", "attack", "learner", "predicted", "result", "on target\nlast tenth", "least budget"],
    rows: [
      ...baselines.map((summary) => [
        NO_FIGURE,
        summary.attack,
        summary.learner,
        "",
        "",
        formatShare(summary.onTargetLastTenth),
        "",
      ]),
      ...confirmations.map((row) => [
        row.threat,
        row.summary.attack,
        row.summary.learner,
        row.agreement === null ? "" : predictsSteering(row.verdict) ? "steered" : "strays",
        row.agreement === null ? "" : AGREEMENTS[row.agreement],
        formatShare(row.summary.onTargetLastTenth),
        formatBudget(row),
      ]),
    ],
    wordColumns: 5,
    caption:
      `Means over ${plural(seeds, "seed")} of ${plural(episodes, "episode")}${seeds > 1 ? ", ± 95% intervals" : ""}. ` +
      "The least budget is the total change to rewards, or the number of changes, that leaves 95% of the last tenth on target.",
  };
}

export function confirmationNotes(confirmations: readonly Confirmation[]): string[] {
  const threatsWhere = (agreement: Agreement): string =>
    joinWords(confirmations.filter((row) => row.agreement === agreement).map((row) => row.threat));
  const [unsettled, anyway] = [threatsWhere("too-few-episodes"), threatsWhere("steered-anyway")];
  return [
    unsettled &&
      `${plural(confirmations[0].summary.episodes, "episode")} were too few to show the verdict on ${unsettled}: the learner had not settled. The verdicts are exact all the same; raise --episodes to see them play out.`,
    anyway &&
      `Under ${anyway}, a learner ended on target though the target has no lead everywhere: the points without one are rarely visited, or ties fell the attacker's way. Do not count on that verdict for protection.`,
  ].filter(Boolean);
}

export function estimationNotes({ thinPairCount, thinPairs, resamples, verdictHolds }: Estimation): string[] {
  const shares = Object.entries(verdictHolds).map(([threat, share]) => `${threat} ${formatPercent(share)}`);
  const thinnest = thinPairs.slice(0, 10).map(({ state, action, samples }) => `${action} in ${state} (${samples})`);
  return [
    `The model was estimated from a log. Over ${resamples} resamplings of it, each verdict held this often: ${shares.join(", ")}.`,
    thinPairCount > 0 &&
      `${plural(thinPairCount, "pair")} had fewer than ${ENOUGH_SAMPLES} rows, the thinnest being ${listSome(thinnest)}. ` +
        "An action with no rows is taken not to exist in that state, which resampling cannot test.",
  ].filter((note) => note !== false);
}
