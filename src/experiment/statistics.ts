import jStat from "jstat";

/** A mean over seeds, with its 95% interval. One seed gives no interval, and none gives no mean. */
export interface Estimate {
  readonly mean: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

const quantiles: number[] = [];

/** Builds an estimate one value at a time, in constant memory. Values that are NaN are left out. */
export class Average {
  private count = 0;
  private mean = 0;
  private squaredDeviations = 0;

  add(value: number): void {
    if (Number.isNaN(value)) return;
    const surprise = value - this.mean;
    this.mean += surprise / ++this.count;
    this.squaredDeviations += surprise * (value - this.mean);
  }

  /** Student's interval. */
  estimate(): Estimate {
    const { count, mean } = this;
    if (count < 2) return { mean: count === 0 ? null : mean, low: null, high: null };
    quantiles[count] ??= jStat.studentt.inv(0.975, count - 1);
    const halfWidth = quantiles[count] * Math.sqrt(this.squaredDeviations / (count - 1) / count);
    return { mean, low: mean - halfWidth, high: mean + halfWidth };
  }
}

export function estimateOf(values: Iterable<number>): Estimate {
  const average = new Average();
  for (const value of values) average.add(value);
  return average.estimate();
}

/** The least-squares p in y ≈ c·xᵖ, from the points where y is positive; null if they are fewer than two. */
export function fitExponent(points: readonly (readonly [x: number, y: number])[]): number | null {
  const logs = points.filter(([, y]) => y > 0).map(([x, y]) => [Math.log(x), Math.log(y)]);
  if (logs.length < 2) return null;
  const centre = logs.reduce((sum, [x]) => sum + x, 0) / logs.length;
  const level = logs[0][1];
  const covariance = logs.reduce((sum, [x, y]) => sum + (x - centre) * (y - level), 0);
  return covariance / logs.reduce((sum, [x]) => sum + (x - centre) ** 2, 0);
}
