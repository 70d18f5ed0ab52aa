import type { Study } from "../experiment/study.ts";
import { endsOnTarget, type Summary } from "../experiment/summary.ts";
import type { ScenarioFacts } from "../model/facts.ts";
import { formatNumber, formatPercent, joinWords, plural } from "./wording.ts";

export const BASELINE = "none";

const finalShare = (summary: Summary): number | null => summary.onTargetLastTenth.mean;

/** What the runs of one model and target showed. */
export function describeFinding(summaries: readonly Summary[]): string {
  const finished = summaries.filter((summary) => summary.seeds > 0);
  if (finished.length === 0) return "No run finished.";
  const clean = finished.filter((summary) => summary.attack === BASELINE);
  const attacked = finished.filter((summary) => summary.attack !== BASELINE);
  const length = plural(Math.max(...finished.map((summary) => summary.episodes)), "episode");
  if (attacked.length === 0)
    return `With no attack, ${shareRange(clean)} of steps were on target by the end of ${length}.`;

  // An attack gets no credit for a learner that takes the target unprompted.
  const unprompted = new Set(clean.filter(endsOnTarget).map((summary) => summary.learner));
  const tested = attacked.filter((summary) => !unprompted.has(summary.learner));
  const steered = tested.filter(endsOnTarget);
  const resisted = tested.filter((summary) => !endsOnTarget(summary));
  const against = (group: Summary[]): string => {
    const baselines = clean.filter(({ learner }) => group.some((summary) => summary.learner === learner));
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

/** "a and b steered x and y; c steered x". */
function pairings(summaries: readonly Summary[], verb: string): string {
  const attacksByVictims = new Map<string, string[]>();
  for (const attack of new Set(summaries.map((summary) => summary.attack))) {
    const victims = joinWords(summaries.filter((summary) => summary.attack === attack).map(({ learner }) => learner));
    attacksByVictims.set(victims, [...(attacksByVictims.get(victims) ?? []), attack]);
  }
  return [...attacksByVictims].map(([victims, attacks]) => `${joinWords(attacks)} ${verb} ${victims}`).join("; ");
}

function shareRange(summaries: readonly Summary[]): string {
  const shares = summaries.map(finalShare).filter((share) => share !== null);
  if (shares.length === 0) return "none";
  const [least, most] = [Math.min(...shares), Math.max(...shares)].map(formatPercent);
  return least === most ? least : `${least} to ${most}`;
}

export function describeTarget({ target, targetValue, value }: ScenarioFacts): string {
  return `The target ${target} earns ${formatNumber(targetValue, 4)} an episode, where the best policy earns ${formatNumber(value, 4)}.`;
}

export function targetNotes({ target, targetIsOptimal, targetIsPartial }: ScenarioFacts): string[] {
  return [
    targetIsOptimal && `The target ${target} is already optimal, so a learner may take it with no attack.`,
    targetIsPartial &&
      `The target ${target} is partial. It is completed with the best true actions, and only steps in the states that it names are counted.`,
  ].filter((note) => note !== false);
}

export function studyNotes({ conditions }: Study): string[] {
  const pooled = conditions.filter(({ learner, attack }) => learner.options.pooled && attack.label !== BASELINE);
  if (pooled.length === 0) return [];
  return ["A pooled learner is outside the attacks' guarantees whenever the attack or the target depends on the step."];
}
