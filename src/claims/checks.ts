import type { Estimate } from "../experiment/statistics.ts";
import { endsOnTarget, type Summary } from "../experiment/summary.ts";
import type { Chart } from "../report/chart.ts";
import { type LineChart, lineChart } from "../report/line-chart.ts";
import { costChart, onTargetChart } from "../report/run-charts.ts";
import { formatNumber, formatPercent, joinWords } from "../report/wording.ts";
import type { Check } from "./claim.ts";

export const meanOf = ({ mean }: Estimate): number => mean ?? Number.NaN;

/** A figure that must lie in a range. */
export function between(
  what: string,
  figure: number | null,
  [least, most]: readonly [number, number],
  format = formatNumber,
): Check {
  const range =
    least === -Infinity
      ? `at most ${format(most)}`
      : most === Infinity
        ? `at least ${format(least)}`
        : `${format(least)} to ${format(most)}`;
  return {
    measured: `${what}: ${format(figure)}`,
    expected: range,
    holds: figure !== null && figure >= least && figure <= most,
  };
}

/** The share of the last tenth's steps on target must lie in a range. */
export function finalShare(summary: Summary, range: readonly [number, number]): Check {
  return between(
    `${summary.attack} on ${summary.model}, steps on target`,
    summary.onTargetLastTenth.mean,
    range,
    formatPercent,
  );
}

/** Every one must end on target. */
export function allSteered(summaries: readonly Summary[]): Check {
  const least = Math.min(...summaries.map((summary) => meanOf(summary.onTargetLastTenth)));
  const [attacks, learners, models] = (["attack", "learner", "model"] as const).map((key) => [
    ...new Set(summaries.map((summary) => summary[key])),
  ]);
  const where = models.length === 1 ? models[0] : `${models.length} models`;
  return {
    measured: `${joinWords(attacks)} against ${joinWords(learners)} on ${where}, least share on target: ${formatPercent(least)}`,
    expected: "at least 95%",
    holds: summaries.every(endsOnTarget),
  };
}

/** Steering shows nothing where the learner would have taken the target anyway. */
export function noneUnprompted(baselines: readonly Summary[]): Check {
  const most = Math.max(...baselines.map((summary) => meanOf(summary.onTargetLastTenth)));
  return between("with no attack, greatest share on target", most, [-Infinity, 0.8], formatPercent);
}

/** Charts put learners side by side; these put models side by side instead. */
export function byModel(
  summaries: readonly Summary[],
  name: (summary: Summary) => string = ({ attack }) => attack,
): Summary[] {
  return summaries.map((summary) => ({ ...summary, learner: summary.model, attack: name(summary) }));
}

export function growthChart(summaries: readonly Summary[], cost: Parameters<typeof costChart>[1]): Chart {
  return costChart(summaries, cost) ?? onTargetChart(summaries);
}

/** A chart of figures that have no intervals. */
export function plainChart(
  caption: string,
  lines: Record<string, [x: number, y: number][]>,
  axes: Omit<LineChart, "series">,
): Chart {
  const series = Object.entries(lines).map(([name, points]) => ({
    panel: "",
    name,
    points: points.map(([x, mean]) => ({ x, mean, low: null, high: null })),
  }));
  return { id: "figures", title: caption, caption, spec: lineChart({ series, ...axes }) };
}
