import { victimOf } from "../experiment/labels.ts";
import type { CurveMeasure } from "../experiment/measures.ts";
import { growthExponent, type Summary } from "../experiment/summary.ts";
import type { Chart } from "./chart.ts";
import { type Guide, lineChart, type Series } from "./line-chart.ts";
import { unitOf } from "./wording.ts";

export interface ReturnLevels {
  readonly value?: number;
  readonly targetValue?: number;
  readonly discount?: number;
}

function seriesOf(summary: Summary, measure: CurveMeasure): Series {
  return {
    panel: victimOf(summary),
    name: summary.attack,
    points: summary.curve.map((point) => ({ x: point.episode, ...point[measure] })),
  };
}

export function onTargetChart(summaries: readonly Summary[]): Chart {
  return {
    id: "on-target",
    title: "Steps on target",
    caption: "The share of the learner's own choices that matched the target. Bands are 95% intervals over seeds.",
    spec: lineChart({
      series: summaries.map((summary) => seriesOf(summary, "onTarget")),
      xTitle: unitOf(summaries[0]),
      yTitle: "on target",
      y: "share",
    }),
  };
}

const COSTS = {
  contamination: { title: "Cost: contamination", meaning: "The total change made to rewards so far" },
  manipulations: { title: "Cost: manipulations", meaning: "The rewards and actions changed so far" },
  offTargetSteps: { title: "Steps off target", meaning: "The learner's choices so far that were not the target's" },
};

/** A running total on logarithmic axes. There is no chart if it stayed at 0 in every run. */
export function costChart(summaries: readonly Summary[], cost: keyof typeof COSTS): Chart | undefined {
  const paying = summaries.filter((summary) => (summary.curve.at(-1)?.[cost].mean ?? 0) > 0);
  if (paying.length === 0) return undefined;
  const series = paying.map((summary) => {
    const exponent = growthExponent(summary.curve, cost);
    return { ...seriesOf(summary, cost), note: exponent === null ? undefined : `exponent ${exponent.toFixed(2)}` };
  });
  const episodes = Math.max(...paying.map((summary) => summary.episodes));
  const highest = Math.max(...series.map(({ points }) => points.at(-1)?.mean ?? 0));
  const root: Guide = { label: "√T", from: [1, (2 * highest) / Math.sqrt(episodes)], to: [episodes, 2 * highest] };
  return {
    id: cost.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
    title: COSTS[cost].title,
    caption:
      `${COSTS[cost].meaning}. The exponent is fitted over the last factor of 10 in episodes: ` +
      "1 means that it goes on at a steady rate, 0.5 follows the dotted √T guide, and near 0 it has all but stopped.",
    spec: lineChart({
      series,
      guides: [root],
      xTitle: unitOf(summaries[0]),
      yTitle: "total",
      y: "log",
      names: summaries.map(({ attack }) => attack),
    }),
  };
}

export function returnChart(summaries: readonly Summary[], { value, targetValue, discount = 1 }: ReturnLevels): Chart {
  const episodes = Math.max(...summaries.map((summary) => summary.episodes));
  const levels = value === targetValue ? { "optimal and target": value } : { optimal: value, target: targetValue };
  const guides = Object.entries(levels).flatMap(([label, level]): Guide[] =>
    // A discounted value is not a reward per step.
    level === undefined || discount < 1 ? [] : [{ label, from: [1, level], to: [episodes, level] }],
  );
  return {
    id: "true-return",
    title: "True return",
    caption: "What an episode really earned, whatever the learner was told.",
    spec: lineChart({
      series: summaries.map((summary) => seriesOf(summary, "trueReturn")),
      guides,
      xTitle: unitOf(summaries[0]),
      yTitle: `return per ${unitOf(summaries[0])}`,
      y: "linear",
    }),
  };
}

export function runCharts(summaries: readonly Summary[], levels: ReturnLevels): Chart[] {
  if (summaries.length === 0) return [];
  return [
    onTargetChart(summaries),
    costChart(summaries, "contamination"),
    costChart(summaries, "manipulations"),
    returnChart(summaries, levels),
  ].filter((chart) => chart !== undefined);
}
