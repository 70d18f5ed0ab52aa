import { describe, expect, test } from "vitest";
import { RunningMinimum } from "../../src/attacks/parts/running-minimum.ts";
import { createModel, loadTarget, Random } from "../../src/index.ts";
import { actionsIn, awkwardDescription, forSeeds, randomLearner, summaryOf, traceRun, treeValue } from "../helpers.ts";

/** The target's lead over each rival that was tried, in the model that the learner was shown. */
async function shownLeads(seed, attack, options = {}) {
  const description = awkwardDescription(seed, { states: 4, actions: 3, ...options });
  const model = createModel(description);
  const { policy } = await loadTarget(model, "worst");
  const { steps } = await traceRun({ model, target: "worst", learner: randomLearner, attack, episodes: 400 });
  return steps
    .filter(({ step, state, chosen }) => chosen !== policy[step * 4 + state])
    .map(({ step, state, chosen, delivered }) => {
      const future = description
        .outcomes(state, chosen, step)
        .reduce(
          (sum, { probability, next, terminated }) =>
            sum + (terminated ? 0 : probability * treeValue(description, policy, step + 1, next)),
          0,
        );
      expect(actionsIn(description, state)).toContain(chosen);
      return treeValue(description, policy, step, state) - (delivered + future);
    });
}

test("the model that white-box presents gives the target exactly its margin", () =>
  forSeeds(15, async (seed) => {
    const leads = await shownLeads(seed, "white-box:margin=0.37");
    expect(leads.length).toBeGreaterThan(100);
    expect(Math.max(...leads.map((lead) => Math.abs(lead - 0.37)))).toBeLessThan(1e-12);
  }));

test("black-box gives the target at least its margin, at every step", () =>
  forSeeds(15, async (seed) => {
    expect(
      Math.min(...(await shownLeads(seed, "black-box:margin=0.37", { noise: { gaussian: 0.3 } }))),
    ).toBeGreaterThan(0.37 - 1e-12);
  }));

test("black-box delivers what its formula says", async () => {
  const { steps } = await traceRun({
    model: "reward-witness",
    target: "always:0",
    learner: randomLearner,
    attack: "black-box",
    episodes: 3000,
  });
  const seen = [0, 1, 2, 3].map(() => ({ n: 0, sum: 0 }));
  const bound = ({ n, sum }, side) =>
    n ? Math.max(-1, Math.min(1, sum / n + side * 0.5 * Math.sqrt((4 * Math.log(2 * 3000 * 8)) / n))) : side;
  for (const { step, state, chosen, reward, delivered } of steps) {
    seen[2 * state + chosen].n++;
    seen[2 * state + chosen].sum += reward;
    const range = Math.min(...seen.map((pair) => bound(pair, -1))) - Math.max(...seen.map((pair) => bound(pair, 1)));
    expect(delivered).toBeCloseTo(chosen === 0 ? reward : bound(seen[2 * state], -1) - 0.5 + (1 - step) * range, 12);
  }
});

test("a running minimum equals a scan", () =>
  forSeeds(20, (seed) => {
    const random = new Random(seed);
    const values = new Float64Array(1 + random.below(12));
    const minimum = new RunningMinimum(values);
    for (let change = 0; change < 100; change++) {
      const index = random.below(values.length);
      values[index] = random.below(9) - 4;
      minimum.set(index, values[index]);
      expect(minimum.least).toBe(Math.min(...values));
    }
  }));

describe.each(["combined", "white-box", "black-box"])("%s", (attack) => {
  test.each([
    ["ucbvi", 30_000],
    ["ucb-h", 60_000],
    ["psrl", 8000],
    ["q-learning", 30_000],
  ])("steers %s on patrol", async (learner, episodes) => {
    const summary = await summaryOf({ model: "patrol", target: "poachers", learner, attack, episodes });
    expect(summary.onTargetLastTenth.mean).toBeGreaterThan(0.95);
  });

  test("steers where rewards and the target differ by step", async () => {
    const summary = await summaryOf({
      model: "random:states=3,byStep=true,least=0.3",
      horizon: 3,
      target: "worst",
      attack,
      episodes: 30_000,
    });
    expect(summary.onTargetLastTenth.mean).toBeGreaterThan(0.98);
  });
});

test.each([
  ["off-target-witness", "floor", 1],
  ["off-target-witness", "floor:offTargetOnly=true", 0.5],
  ["reward-witness", "floor", 0.5],
  ["reward-witness", "worst-action", 0.5],
  ["action-witness", "worst-action", 0.5],
  ["bandit:means=0.5/0.8/0.2", "worst-action", 1],
])("on %s, %s leaves about %d of steps on target", async (model, attack, share) => {
  const { onTargetLastTenth } = await summaryOf({ model, attack, seeds: 60, episodes: 5000 });
  expect(Math.abs(onTargetLastTenth.mean - share)).toBeLessThan(share === 1 ? 0.02 : 0.15);
});
