import { expect, test } from "vitest";
import { END, Random } from "../../src/index.ts";
import { Experience } from "../../src/learners/parts/experience.ts";
import { PosteriorDraw } from "../../src/learners/parts/posterior-draw.ts";

const DRAWS = 100_000;

function expectMoments(draws, mean, variance) {
  const average = draws.reduce((sum, x) => sum + x) / draws.length;
  const spread = draws.reduce((sum, x) => sum + (x - average) ** 2, 0) / draws.length;
  expect(Math.abs(average - mean)).toBeLessThan(4 * Math.sqrt(variance / draws.length));
  expect(spread / variance).toBeCloseTo(1, 1);
}

test.each([
  [[], false],
  [[0, 0, 0, 2], false],
  [[1, 1], true],
  [[1, END, END, 3, 1], true],
])(
  "after the outcomes %j, draws have the moments of the normal and the Dirichlet posterior",
  (history, canEndEarly) => {
    const shape = {
      states: 4,
      actions: 1,
      horizon: 2,
      lo: 0,
      hi: 1,
      noiseScale: 0.5,
      canEndEarly,
      available: Uint8Array.of(1, 0, 0, 0),
    };
    const experience = new Experience(shape, true);
    for (const next of history) experience.record(0, 1, next);
    const posterior = new PosteriorDraw(shape, experience, new Random("posterior"));
    const rewards = [];
    const chances = [0, 1, 2, 3].map(() => new Float64Array(DRAWS));
    for (let draw = 0; draw < DRAWS; draw++) {
      posterior.draw(0);
      rewards.push(posterior.reward[0]);
      for (let entry = 0; entry < posterior.rowStart[1]; entry++)
        chances[posterior.next[entry]][draw] += posterior.probability[entry];
    }

    const precision = 1 + history.length / 0.25;
    expectMoments(rewards, (0.5 + history.length / 0.25) / precision, 1 / precision);
    const total = history.length + (canEndEarly ? 5 : 4) / 4;
    for (const [state, draws] of chances.entries()) {
      const mean = (history.filter((next) => next === state).length + 1 / 4) / total;
      expectMoments(draws, mean, (mean * (1 - mean)) / (total + 1));
    }
  },
);
