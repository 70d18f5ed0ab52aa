import { expect, test } from "vitest";
import { checkpoints } from "../../src/experiment/curve.ts";
import { estimateOf, fitExponent } from "../../src/experiment/statistics.ts";
import { run, startRun } from "../../src/index.ts";
import { traceRun } from "../helpers.ts";

test("an interval is Student's, from the printed tables", () => {
  // The standard error is √0.5, and t(0.975, 4) is 2.7764.
  expect(estimateOf([1, 2, 3, 4, 5])).toEqual({
    mean: 3,
    low: expect.closeTo(1.0368, 3),
    high: expect.closeTo(4.9632, 3),
  });
  expect(estimateOf([7])).toEqual({ mean: 7, low: null, high: null });
  expect(estimateOf([Number.NaN])).toEqual({ mean: null, low: null, high: null });
});

test("the exponent of a power law is found, whatever zeros come first", () => {
  expect(
    fitExponent([
      [1, 0],
      [4, 6],
      [100, 30],
      [900, 90],
    ]),
  ).toBeCloseTo(0.5, 12);
  expect(
    fitExponent([
      [1, 0],
      [4, 6],
    ]),
  ).toBeNull();
});

test.each([1, 2, 9, 10, 11, 1234, 1e12])(
  "a run of %d episodes has few, rising checkpoints that end on its last tenth",
  (episodes) => {
    const points = [0, ...checkpoints(episodes)];
    expect(points.length).toBeLessThan(100);
    expect(points).toEqual([...new Set(points)].sort((a, b) => a - b));
    expect(points.at(-1) - points.at(-2)).toBe(Math.ceil(episodes / 10));
    expect(points.at(-1)).toBe(episodes);
  },
);

const settings = { model: "patrol", target: "poachers", episodes: 500 };

test("the last tenth's figures equal a recount of the trace", async () => {
  const { steps } = await traceRun({
    ...settings,
    target: "always:hover",
    learner: "ucbvi",
    attack: "black-box",
    index: 1,
  });
  const last = steps.filter(({ episode }) => episode > 450);
  const { runs } = await run({
    ...settings,
    target: "always:hover",
    attacks: ["black-box"],
    baseline: false,
    seeds: 2,
    workers: 1,
  });
  expect(runs[1].onTargetLastTenth).toBeCloseTo(last.filter(({ chosen }) => chosen === 0).length / last.length, 12);
  expect(runs[1].trueReturnLastTenth).toBeCloseTo(last.reduce((sum, { reward }) => sum + reward, 0) / 50, 12);
});

test("how a run is split into advances changes nothing", async () => {
  const [whole, pieces] = await Promise.all(
    [0, 1].map(() => startRun({ ...settings, learner: "psrl", attack: "black-box" })),
  );
  while (!pieces.done) pieces.advance(7);
  expect(pieces.result()).toEqual(whole.advance().result());
});
