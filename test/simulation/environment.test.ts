import { expect, test } from "vitest";
import { END } from "../../src/index.ts";
import { AliasTable } from "../../src/random/alias-table.ts";
import { Random } from "../../src/random/random.ts";
import { forSeeds, traceRun } from "../helpers.ts";

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test("an alias table draws each outcome of its row as often as it should", () =>
  forSeeds(20, (seed) => {
    const random = new Random(seed);
    const weights = Array.from({ length: 1 + random.below(9) }, () => random.below(4) * random.uniform());
    weights[0] += 0.01;
    const chances = weights.map((weight) => weight / (mean(weights) * weights.length));
    const table = new AliasTable(Int32Array.of(0, 1, 1, 1 + chances.length), Float64Array.of(1, ...chances));
    const counts = chances.map(() => 0);
    for (let draw = 0; draw < 40_000; draw++) counts[table.draw(2, random.bits()) - 1]++;
    for (const [index, chance] of chances.entries()) {
      expect(Math.abs(counts[index] / 40_000 - chance)).toBeLessThanOrEqual(
        4.5 * Math.sqrt((chance * (1 - chance)) / 40_000),
      );
    }
  }));

test("an alias table draws the same, and labels it rightly, whether or not its rows share one width", () => {
  const random = new Random(0);
  const rows = [[0.2, 0.5, 0.3], [1], [0.9, 0.1]];
  const tableOf = (all) => {
    const starts = [0, ...all.map((_, row) => all.slice(0, row + 1).flat().length)];
    const probability = Float64Array.from(all.flat());
    const labels = Int32Array.from(probability, (_, outcome) => 3 - 2 * outcome);
    return new AliasTable(Int32Array.from(starts), probability, labels);
  };
  const [even, ragged] = [tableOf(rows), tableOf([...rows, Array(5000).fill(1 / 5000)])];
  expect([even.width, ragged.width]).toEqual([4, 0]);
  for (let draw = 0; draw < 3000; draw++) {
    const bits = random.bits();
    const label = even.draw(draw % 3, bits);
    expect([label, ragged.draw(draw % 3, bits), ragged.outcome]).toEqual([3 - 2 * even.outcome, label, even.outcome]);
  }
});

const oneArm = (noise) => ({
  horizon: 1,
  initial: [1],
  transitions: [[[1]]],
  rewards: [[1]],
  rewardRange: [-2, 2],
  noise,
});
const rewardsOf = async (noise) =>
  (await traceRun({ model: oneArm(noise), target: "always:0", episodes: 50_000 })).steps.map(({ reward }) => reward);

test("Bernoulli noise pays either end of the range, with the right mean", async () => {
  const rewards = await rewardsOf("bernoulli");
  expect(new Set(rewards)).toEqual(new Set([-2, 2]));
  expect(mean(rewards)).toBeCloseTo(1, 1);
});

test("Gaussian noise has the stated spread", async () => {
  expect(mean((await rewardsOf({ gaussian: 0.5 })).map((reward) => (reward - 1) ** 2))).toBeCloseTo(0.25, 2);
});

test("nothing follows an ending", async () => {
  const { steps } = await traceRun({ model: "recommender", target: "rival" });
  expect(steps.filter(({ next }) => next === END).length).toBeGreaterThan(10);
  for (const [index, { next }] of steps.slice(0, -1).entries()) if (next === END) expect(steps[index + 1].step).toBe(0);
});
