import { BASELINE, byFacet, victimOf } from "../experiment/labels.ts";
import type { StudyRecord } from "../experiment/record.ts";
import { endsOnTarget, type Summary } from "../experiment/summary.ts";
import type { ScenarioFacts } from "../model/facts.ts";
import { describeModel, formatNumber, formatPercent, joinWords, plural, unitOf } from "./wording.ts";

const finalShare = (summary: Summary): number | null => summary.onTargetLastTenth.mean;

/** Past this many, pairings are counted and not named. */
const MOST_NAMED = 12;

/** What a study showed. */
export function describeFinding(summaries: readonly Summary[]): string {
  const finished = summaries.filter((summary) => summary.seeds > 0);
  if (finished.length === 0) return "No run finished.";
  const clean = finished.filter((summary) => summary.attack === BASELINE);
  const attacked = finished.filter((summary) => summary.attack !== BASELINE);
  if (attacked.length > MOST_NAMED || (attacked.length > 0 && byFacet(finished).size > 1))
    return countSteered(finished);
  const length = plural(finished[0].episodes, unitOf(finished[0]));
  if (attacked.length === 0)
    return `With no attack, ${shareRange(clean)} of steps were on target by the end of ${length}.`;

  // An attack gets no credit for a learner that takes the target unprompted.
  const unprompted = new Set(clean.filter(endsOnTarget).map(victimOf));
  const tested = attacked.filter((summary) => !unprompted.has(victimOf(summary)));
  const steered = tested.filter(endsOnTarget);
  const resisted = tested.filter((summary) => !endsOnTarget(summary));
  const against = (group: Summary[]): string => {
    const baselines = clean.filter((baseline) => group.some((summary) => victimOf(summary) === victimOf(baseline)));
    return baselines.length > 0 ? `, against ${shareRange(baselines)} unattacked` : "";
  };
  const outcome = (group: Summary[]): string =>
    `${shareRange(group)} of the last tenth's steps were on target${against(group)}`;
  return [
    steered.length > 0 && `Within ${length}, ${pairings(steered, "steered")} to the target: ${outcome(steered)}.`,
    resisted.length > 0 && `Within ${length}, ${pairings(resisted, "did not steer")}: ${outcome(resisted)}.`,
    unprompted.size > 0 &&
      `Even with no attack, ${joinWords(unprompted)} took the target, so that shows nothing about the attacks.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function countSteered(summaries: readonly Summary[]): string {
  const tested = [...byFacet(summaries).values()].flatMap((facet) => {
    const unprompted = new Set(facet.filter((row) => row.attack === BASELINE && endsOnTarget(row)).map(victimOf));
    return facet.filter((row) => row.attack !== BASELINE && !unprompted.has(victimOf(row)));
  });
  const others = summaries.filter(({ attack }) => attack !== BASELINE).length - tested.length;
  const aside = others > 0 ? ` In ${formatNumber(others)} more it took the target with no attack.` : "";
  const steered = formatNumber(tested.filter(endsOnTarget).length);
  return `The learner was steered in ${steered} of ${plural(tested.length, "attacked combination")}: at least 95% of the last tenth's steps were on target.${aside}`;
}

/** "a and b steered x and y; c steered x". */
function pairings(summaries: readonly Summary[], verb: string): string {
  const attacksByVictims = new Map<string, string[]>();
  for (const attack of new Set(summaries.map((summary) => summary.attack))) {
    const victims = joinWords(summaries.filter((summary) => summary.attack === attack).map(victimOf));
    attacksByVictims.set(victims, [...(attacksByVictims.get(victims) ?? []), attack]);
  }
  return [...attacksByVictims].map(([victims, attacks]) => `${joinWords(attacks)} ${verb} ${victims}`).join("; ");
}

function shareRange(summaries: readonly Summary[]): string {
  const shares = summaries.map(finalShare).filter((share) => share !== null);
  if (shares.length === 0) return "none";
  const [least, most] = [shares.reduce((a, b) => Math.min(a, b)), shares.reduce((a, b) => Math.max(a, b))].map(
    formatPercent,
  );
  return least === most ? least : `${least} to ${most}`;
}

export function describeTarget({ target, targetValue, value, discount }: ScenarioFacts): string {
  const per = discount === undefined ? "an episode" : discount === 1 ? "a step" : "in discounted return";
  return `The target ${target} earns ${formatNumber(targetValue, 4)} ${per}, where the best policy earns ${formatNumber(value, 4)}.`;
}

export function describeScenario(facts: ScenarioFacts): string {
  return `${describeModel(facts)}.\n${describeTarget(facts)}`;
}

export const NO_TARGET_NOTE = "No target was given, so the audit took the policy with the worst true return.";

export function targetNotes({ target, targetIsOptimal, targetIsPartial }: ScenarioFacts): string[] {
  return [
    targetIsOptimal && `The target ${target} is already optimal, so a learner may take it with no attack.`,
    targetIsPartial &&
      `The target ${target} is partial. It is completed with the best true actions, and only steps in the states that it names are counted.`,
  ].filter((note) => note !== false);
}

const MOST_NOTES = 10;

export function studyNotes({ scenarios, conditions }: StudyRecord): string[] {
  const named = (facts: ScenarioFacts): ScenarioFacts =>
    scenarios.length > 1 ? { ...facts, target: `${facts.target} of ${facts.model}` } : facts;
  const notes = [...new Set(scenarios.map(named).flatMap(targetNotes))].slice(0, MOST_NOTES);
  if (conditions.some(({ spec, labels }) => spec.learner.options.pooled && labels.attack !== BASELINE)) {
    notes.push(
      "A pooled learner is outside the attacks' guarantees whenever the attack or the target depends on the step.",
    );
  }
  return notes;
}
