// Figures and phrases as people read them, for the terminal and for pages alike.
import type { Estimate } from "../experiment/statistics.ts";
import type { ModelFacts } from "../model/facts.ts";

export const NO_FIGURE = "–";

/** Whole numbers with separators from 1,000 up; otherwise `digits` significant digits. */
export function formatNumber(value: number | null, digits = 3): string {
  if (value === null) return NO_FIGURE;
  const size = Math.abs(value);
  if (size >= 1e12 || (size < 1e-4 && size > 0)) return Number(value.toPrecision(digits)).toExponential();
  const rounded = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
  const [whole, fraction] = String(rounded).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

export function formatPercent(share: number | null): string {
  return share === null ? NO_FIGURE : `${(100 * share).toFixed(1)}%`;
}

export function formatEstimate({ mean, high }: Estimate): string {
  if (mean === null || high === null || high === mean) return formatNumber(mean);
  return `${formatNumber(mean)} ± ${formatNumber(high - mean, high - mean < 100 ? 2 : 3)}`;
}

export function formatShare({ mean, high }: Estimate): string {
  return formatPercent(mean) + (mean === null || high === null ? "" : ` ± ${(100 * (high - mean)).toFixed(1)}`);
}

export function plural(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a, b and c", with each item once. */
export function joinWords(words: Iterable<string>, conjunction = "and"): string {
  const items = [...new Set(words)];
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function describeModel({ model, states, actions, horizon, discount, rewardRange, noise }: ModelFacts): string {
  const paid =
    typeof noise === "object" ? `Gaussian (σ = ${noise.gaussian})` : noise === "exact" ? "exact" : "Bernoulli";
  const length =
    discount === undefined ? `horizon ${horizon}` : discount === 1 ? "average reward" : `discount ${discount}`;
  const sizes = `${plural(states, "state")}, ${plural(actions, "action")}, ${length}`;
  return `${model}: ${sizes}, ${paid} rewards, reward range [${rewardRange.join(", ")}]`;
}

export function formatDuration(seconds: number): string {
  const [size, unit] = (
    [
      [86_400, "day"],
      [3600, "hour"],
      [60, "minute"],
    ] as const
  ).find(([each]) => seconds >= 2 * each) ?? [1, "second"];
  return plural(Number((seconds / size).toPrecision(2)), unit);
}

/** What a run's length counts. A continuing task's episodes are single steps. */
export function unitOf({ discount }: { discount?: number | null }): "episode" | "step" {
  return typeof discount === "number" ? "step" : "episode";
}
