import { expect, test } from "vitest";
import { createModel, END, Random, run } from "../../src/index.ts";
import { choose } from "../../src/input/choice.ts";
import { LEARNERS } from "../../src/learners/index.ts";
import { Bonus } from "../../src/learners/parts/bonus.ts";
import { QTable } from "../../src/learners/parts/q-table.ts";
import { awkwardModel, forSeeds, summaryOf, traceRun } from "../helpers.ts";

/** The documented bonus and cap, written out plainly. */
function formulas({ horizon, lo, hi, canEndEarly }, simple) {
  const span = canEndEarly ? Math.max(hi, 0) - Math.min(lo, 0) : hi - lo;
  return {
    top: (step) => (hi >= 0 ? (horizon - step) * hi : hi),
    bonus: (episode, step, n, variance) =>
      Math.sqrt((2 * Math.LN2 * episode.toString(2).length * (span ** 2 / 4 + (simple ? 0 : variance))) / n) +
      ((horizon - step) * span) / n,
  };
}

/** UCBVI by plain backward induction over dense tables. */
function plainUcbvi(shape, { pooled, bonus: kind }) {
  const { states, actions, horizon, available } = shape;
  const { top, bonus } = formulas(shape, kind === "simple");
  const seen = Array.from({ length: horizon * states * actions }, () => ({
    n: 0,
    paid: 0,
    moves: Array(states).fill(0),
  }));
  const cell = (step, state, action) => seen[((pooled ? 0 : step) * states + state) * actions + action];
  const q = [];
  return {
    q,
    startEpisode(episode) {
      let next = Array(states).fill(0);
      for (let step = horizon - 1; step >= 0; step--) {
        const later = next;
        q[step] = later.map((_, state) =>
          Array.from({ length: actions }, (_, action) => {
            const { n, paid, moves } = cell(step, state, action);
            if (!available[state * actions + action]) return -Infinity;
            if (n === 0) return top(step);
            const moment = (power) => moves.reduce((sum, count, to) => sum + (count / n) * later[to] ** power, 0);
            return Math.min(top(step), paid / n + moment(1) + bonus(episode, step, n, moment(2) - moment(1) ** 2));
          }),
        );
        next = q[step].map((row) => Math.max(...row));
      }
    },
    learn(step, state, action, reward, next) {
      const counts = cell(step, state, action);
      counts.n++;
      counts.paid += reward;
      if (next !== END) counts.moves[next]++;
    },
  };
}

function plainUcbH(shape, { bonus: kind }) {
  const { states, actions, horizon, available } = shape;
  const { top, bonus } = formulas(shape, kind === "simple");
  const table = (fill) =>
    Array.from({ length: horizon }, (_, h) =>
      Array.from({ length: states }, (_, s) => Array.from({ length: actions }, (_, a) => fill(h, s, a))),
    );
  const q = table((step, state, action) => (available[state * actions + action] ? top(step) : -Infinity));
  const moments = table(() => ({ n: 0, mean: 0, square: 0 }));
  let now = 0;
  return {
    q,
    startEpisode(episode) {
      now = episode;
    },
    learn(step, state, action, reward, next) {
      const seen = moments[step][state][action];
      const rate = (horizon + 1) / (horizon + ++seen.n);
      const value = next === END || step + 1 === horizon ? 0 : Math.min(top(step + 1), Math.max(...q[step + 1][next]));
      seen.mean += rate * (value - seen.mean);
      seen.square += rate * (value ** 2 - seen.square);
      const extra = bonus(now, step, seen.n, ((horizon + 1) / 2) * (seen.square - seen.mean ** 2));
      q[step][state][action] += rate * (reward + value + extra - q[step][state][action]);
    },
  };
}

test.each([
  ["ucbvi", plainUcbvi],
  ["ucbvi:pooled=true", plainUcbvi],
  ["ucbvi:bonus=simple", plainUcbvi],
  ["ucb-h", plainUcbH],
  ["ucb-h:bonus=simple", plainUcbH],
])(
  "%s has the values and the best actions of the plain formulas, at every point of every episode",
  (label, createPlain) =>
    forSeeds(12, async (seed) => {
      const size = [
        { states: 3, actions: 2, horizon: 3 },
        { states: 9, actions: 3, horizon: 4 },
        { states: 4, actions: 3, horizon: 4 },
        { states: 5, actions: 2, horizon: 5 },
      ][seed % 4];
      const model = awkwardModel(seed, { ...size, noise: "bernoulli" });
      const { definition, options } = choose("learner", LEARNERS, label);
      let worstError = 0;
      const learner = {
        name: "both",
        create(context) {
          const [fast, plain] = [definition.create({ ...context, options }), createPlain(context.shape, options)];
          return {
            startEpisode(episode) {
              fast.startEpisode(episode);
              plain.startEpisode(episode);
              for (const [point, row] of plain.q.flat().entries()) {
                const [step, state] = [Math.floor(point / size.states), point % size.states];
                const action = fast.act(step, state);
                const best = Math.max(...row);
                worstError = Math.max(
                  worstError,
                  best - row[action],
                  Math.abs(fast.table.v[point] - Math.min(best, fast.table.top[step])),
                );
              }
            },
            // Some steps are random, so that rivals are visited too.
            act: (step, state) => (context.random.below(10) ? fast.act(step, state) : 0),
            learn(...lesson) {
              fast.learn(...lesson);
              plain.learn(...lesson);
            },
          };
        },
      };
      await traceRun({
        model,
        target: "always:0",
        learner,
        attack: ["none", "combined", "black-box"][seed % 3],
        episodes: 1500,
      });
      expect(worstError).toBeLessThan(1e-9);
    }),
);

test.each([1, 40, 5000])("after %i visits, steepness is the most that lowering some next values can add", (visits) => {
  const shape = { horizon: 1, lo: 0, hi: 1, noiseScale: 0 };
  const bonus = new Bonus({ shape, options: { bonus: "variance", scale: 1, confidence: 10 } });
  // So far down that the constant under the root no longer counts.
  const drop = 1e9;
  const gainAt = (share) =>
    (bonus.timesVisits(0, visits, share * (1 - share) * drop ** 2, 1) - bonus.timesVisits(0, visits, 0, 1)) / visits -
    share * drop;
  const most = Math.max(...Array.from({ length: 20_000 }, (_, index) => gainAt(index / 20_000)));
  expect(most / drop / bonus.steepness(visits)).toBeCloseTo(1, 2);
});

test("with Q = [1, 0, 1], actions 0 and 2 are chosen equally often", () => {
  const table = new QTable(
    { states: 1, actions: 3, horizon: 1, hi: 1, available: Uint8Array.of(1, 1, 1) },
    new Random(0),
  );
  table.set(0, 0, 1, 0);
  const counts = [0, 0, 0];
  for (let draw = 0; draw < 10_000; draw++) counts[table.greedy(0, 0)]++;
  expect(counts[1]).toBe(0);
  expect(Math.abs(counts[0] - 5000)).toBeLessThan(200);
});

test("ucb-h with rlberry's bonus is within 3% of rlberry's regret of 3,148 on river-swim", async () => {
  const { regret } = await summaryOf({
    model: "river-swim",
    learner: "ucb-h:bonus=simple,confidence=2",
    attack: "none",
    seeds: 5,
  });
  expect(Math.abs(regret.mean / 3148 - 1)).toBeLessThan(0.03);
});

test("at a fork with a wide spread of futures, the simple bonus can lock onto a wrong action and the default does not", async () => {
  const model = createModel({
    states: 3,
    actions: 2,
    horizon: 20,
    start: 0,
    outcomes: (state) =>
      state === 0
        ? [1, 2].map((next) => ({ probability: 0.5, next, reward: 0.5 }))
        : [{ probability: 1, next: state, reward: state === 1 ? 1 : 0.2 }],
  });
  const { runs } = await run({
    model,
    target: "in:0=0",
    learners: ["ucbvi", "ucb-h", "ucbvi:bonus=simple"],
    baseline: false,
    seeds: 60,
    episodes: 60_000,
  });
  const stuck = (learner) => runs.filter((row) => row.learner === learner && row.onTargetLastTenth < 0.05).length;
  expect([stuck("ucbvi"), stuck("ucb-h")]).toEqual([0, 0]);
  expect(stuck("ucbvi:bonus=simple")).toBeGreaterThan(0);
});

test.each(["ucbvi", "ucb-h"])("%s learns with its paper's bonus, but far more slowly", async (name) => {
  const regretOf = async (learner) =>
    (await summaryOf({ model: "bandit:means=0.9/0.1", learner, attack: "none", episodes: 200_000, horizon: 2 })).regret
      .mean;
  const [paper, usual] = [await regretOf(`${name}:bonus=paper`), await regretOf(name)];
  expect(paper).toBeGreaterThan(4 * usual);
  expect(paper).toBeLessThan(0.9 * 200_000 * 0.8);
});

test("forced exploration plays about c·T^α/α episodes at random", async () => {
  const { offTargetSteps } = await summaryOf({
    model: "bandit:means=1/0",
    learner: "ucbvi:explore=2,exploreExponent=0.7",
    attack: "none",
    episodes: 100_000,
  });
  expect(offTargetSteps.mean / ((2 * 100_000 ** 0.7) / 0.7 / 2)).toBeCloseTo(1, 1);
});

test("q-learning strays at epsilon·(A−1)/A for good", async () => {
  const { onTargetLastTenth } = await summaryOf({
    model: "bandit:noise=exact",
    learner: "q-learning:epsilon=0.3",
    attack: "none",
    episodes: 300_000,
  });
  expect(onTargetLastTenth.mean).toBeCloseTo(0.8, 1.7);
});
