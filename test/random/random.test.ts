import jStat from "jstat";
import { expect, test } from "vitest";
import { failuresBeforeSuccess, gamma, normal } from "../../src/random/distributions.ts";
import { Random } from "../../src/random/random.ts";

/** Kolmogorov and Smirnov's statistic, times √n. It passes 1.95 one time in a thousand. */
function distanceFrom(cdf, draws) {
  const sorted = Float64Array.from(draws).sort();
  const gap = sorted.reduce((most, x, index) => Math.max(most, Math.abs(cdf(x) - (index + 0.5) / sorted.length)), 0);
  return gap * Math.sqrt(sorted.length);
}

const sample = (length, draw) => Array.from({ length }, (_, index) => draw(index));

test("the first draws of seeds 0 to 999 are evenly spread", () => {
  expect(
    distanceFrom(
      (x) => x,
      sample(1000, (seed) => new Random(seed, 0, "learner").uniform()),
    ),
  ).toBeLessThan(1.95);
});

test("normal draws follow the bell curve, tails included", () => {
  const random = new Random("normal");
  const draws = sample(1e6, () => normal(random));
  expect(distanceFrom((x) => jStat.normal.cdf(x, 0, 1), draws)).toBeLessThan(1.95);
  // 1e6 · 2 · Φ(−3.5) is 465, with a standard deviation of 22.
  expect(Math.abs(draws.filter((x) => Math.abs(x) > 3.5).length - 465)).toBeLessThan(70);
});

test.each([1, 1.02, 7, 300])("gamma draws of shape %d follow their law", (shape) => {
  const random = new Random("gamma");
  expect(
    distanceFrom(
      (x) => jStat.gamma.cdf(x, shape, 1),
      sample(50_000, () => gamma(random, shape)),
    ),
  ).toBeLessThan(1.95);
});

test("waiting times have the geometric mean", () => {
  const random = new Random("waiting");
  expect(jStat.mean(sample(200_000, () => failuresBeforeSuccess(random, 0.2)))).toBeCloseTo(4, 1);
  expect([failuresBeforeSuccess(random, 0), failuresBeforeSuccess(random, 1)]).toEqual([Infinity, 0]);
});
