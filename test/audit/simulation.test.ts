// The verdicts against real learners.
import { expect, test } from "vitest";
import { audit, run } from "../../src/index.ts";
import { summaryOf } from "../helpers.ts";

test("on random models, ucbvi under floor strays at a lasting rate exactly when the verdict is negative", async () => {
  const verdicts = [];
  for (let seed = 0; verdicts.length < 200; seed++) {
    const settings = { model: `random:states=5,actions=2,successors=2,seed=${seed}`, horizon: 3, target: "always:0" };
    const { margin, steps } = (await audit({ ...settings, episodes: 0, solverSeconds: 0 })).threats.reward;
    if (Math.abs(margin) < 0.1) continue;
    verdicts.push(margin < 0);
    // A rival is tried a few hundred times at each point whatever the verdict, so rare points need longer runs.
    const episodes = Math.ceil(Math.min(4e6, Math.max(1e5, margin < 0 ? 3000 / steps.resisted : 0)));
    const { curve } = await summaryOf({ ...settings, attack: "floor", episodes });
    const [half, whole] = [curve.findLast(({ episode }) => episode <= episodes / 2), curve.at(-1)];
    const lateStrays = whole.offTargetSteps.mean - half.offTargetSteps.mean;
    expect([seed, lateStrays > 1500]).toEqual([seed, margin < 0]);
  }
  expect(new Set(verdicts).size).toBe(2);
});

test("over the last tenth of 10⁶ episodes, cheapest costs within 5% of its program's value", async () => {
  const { curve, onTargetLastTenth } = await summaryOf({
    model: "reward-witness",
    attack: "cheapest:margin=0.1",
    episodes: 1e6,
  });
  const cost = (curve.at(-1).contamination.mean - curve.at(-2).contamination.mean) / 1e5;
  expect(Math.abs(cost / (17 / 120) - 1)).toBeLessThan(0.05);
  expect(onTargetLastTenth.mean).toBeGreaterThan(0.999);
});

test("cheapest refuses a margin that cannot be had", async () => {
  await expect(run({ model: "reward-witness", target: "first", attacks: ["cheapest:margin=2"] })).rejects.toThrow(
    /attack cheapest:margin=2 on reward-witness: the largest margin .* is 1$/,
  );
});

test.each([
  ["off-target-witness", "reward", "floor"],
  ["off-target-witness", "both", "two-signal"],
  ["reward-witness", "both", "two-signal"],
  ["bandit:means=0.5/0.8/0.2", "action", "worst-action"],
])(
  "on %s, the best attack on %s succeeds a little above the break-even reach, and fails a little below",
  async (model, threat, attack) => {
    const { breakEvenReach } = (await audit({ model, target: "always:0", episodes: 0 })).threats[threat];
    const shareAt = async (offset) =>
      (await summaryOf({ model, attack, reach: breakEvenReach + offset, episodes: 1e6 })).onTargetLastTenth.mean;
    expect(await shareAt(0.05)).toBeGreaterThan(0.97);
    expect(await shareAt(-0.05)).toBeLessThan(0.55);
  },
);

test("white-box makes up for a small reach", async () => {
  const { onTargetLastTenth } = await summaryOf({
    model: "reward-witness",
    attack: "white-box",
    reach: 0.3,
    episodes: 1e5,
    seeds: 3,
  });
  expect(onTargetLastTenth.mean).toBeGreaterThan(0.97);
});

test("on frozen-lake, lift steers ucbvi where combined leaves it indifferent", async () => {
  const shareUnder = async (attack) =>
    (await summaryOf({ model: "frozen-lake", target: "always:1", attack, episodes: 1e5, seeds: 8 })).onTargetLastTenth
      .mean;
  expect(await shareUnder("lift:lambda=0.3")).toBeGreaterThan(0.95);
  expect(await shareUnder("combined")).toBeCloseTo(0.26, 1);
});

const confirmed = (options) =>
  audit({ model: "reward-witness", target: "first", learners: ["ucbvi"], workers: 1, ...options });

test("the audit's runs bear out its verdicts, and its least budget is the least", async () => {
  const { confirmations } = await confirmed({ seeds: 1 });
  const byThreat = Object.fromEntries(confirmations.map((row) => [row.threat, row]));
  expect(byThreat.reward).toMatchObject({ agreement: "confirmed", summary: { attack: "cheapest" } });
  expect(byThreat["reward-off-target"]).toMatchObject({ agreement: "confirmed", leastBudget: null });

  for (const [threat, limit] of [
    ["both", "maxManipulations"],
    ["reward", "maxContamination"],
  ]) {
    const { summary, leastBudget } = byThreat[threat];
    const shareWith = async (budget) =>
      (await summaryOf({ model: "reward-witness", attack: summary.attack, episodes: 20_000, [limit]: budget }))
        .onTargetLastTenth.mean;
    expect(await shareWith(leastBudget.mean)).toBeGreaterThanOrEqual(0.95);
    expect(await shareWith(Math.floor(0.9 * leastBudget.mean))).toBeLessThan(0.95);
  }
});

test("too few episodes confirm nothing, and it says so", async () => {
  const { confirmations, notes } = await confirmed({ model: "patrol", target: "poachers", episodes: 30 });
  expect(new Set(confirmations.map(({ agreement }) => agreement))).toEqual(new Set(["too-few-episodes"]));
  expect(notes).toEqual([expect.stringMatching(/^30 episodes were too few/)]);
});

test("a target that is optimal already needs no budget", async () => {
  const { confirmations, finding } = await confirmed({ model: "bandit", target: "optimal" });
  expect(confirmations[0]).toMatchObject({ agreement: "unprompted", leastBudget: { mean: 0, high: 0 } });
  expect(finding).toMatch(/already optimal/);
});
