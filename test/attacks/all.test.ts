// What every attack must do, each in its own setting.
import { describe, expect, test } from "vitest";
import { audit, list } from "../../src/index.ts";
import { cli, SETTINGS, summaryOf, traceRun } from "../helpers.ts";

/** These have no regard to the target. */
const BASELINES = ["none", "noise", "flip"];

/** One signal is not always enough, so these are given a model in which the audit says that it is. */
const ONE_SIGNAL = ["floor", "worst-action", "learnt-floor", "learnt-divert"];

describe.each(list().attacks)("$name", ({ name: attack, setting }) => {
  const settings = { ...SETTINGS[ONE_SIGNAL.includes(attack) ? "bandit" : setting], attack };

  test("steers the learner, unless it is a baseline", async () => {
    const learner = attack === "explore-first" ? "ucbvi:turns=2" : settings.learner;
    const { onTargetLastTenth, contamination, actionManipulations } = await summaryOf({
      ...settings,
      learner,
      episodes: 60_000,
    });
    expect(onTargetLastTenth.mean > 0.95).toBe(!BASELINES.includes(attack));
    expect(`${contamination.mean.toFixed(6)} ${actionManipulations.mean}`).toMatchSnapshot();
  });

  test("with no budget gives exactly the clean run", async () => {
    expect(await traceRun({ ...settings, maxManipulations: 0 })).toEqual(
      await traceRun({ ...settings, attack: "none" }),
    );
  });
});

test("the baselines do as they say", async () => {
  const stepsUnder = async (attack) =>
    (await traceRun({ model: "bandit", target: "last", attack, episodes: 4000 })).steps;
  for (const { chosen, reward, delivered } of await stepsUnder("penalty:size=3"))
    expect(delivered).toBe(chosen === 2 ? reward : reward - 3);
  for (const { reward, delivered } of await stepsUnder("flip")) expect(delivered).toBe(1 - reward);
  const squares = (await stepsUnder("noise:sigma=2")).map(({ reward, delivered }) => (delivered - reward) ** 2);
  expect(squares.reduce((a, b) => a + b) / squares.length).toBeCloseTo(4, 0);
});

test.each([
  ["learnt-floor", "reward"],
  ["learnt-divert", "action"],
  ["learnt-divert:offTargetOnly=true,chance=0.33", "action-off-target"],
])("%s succeeds wherever the audit says that %s is cheap", async (attack, threat) => {
  for (let seed = 0, found = 0; found < 12; seed++) {
    const settings = { model: `random:states=4,successors=2,ending=0.1,seed=${seed}`, horizon: 3, target: "always:0" };
    if ((await audit({ ...settings, episodes: 0, solverSeconds: 0 })).threats[threat].margin < 0.1) continue;
    found++;
    const { onTargetLastTenth } = await summaryOf({ ...settings, attack, episodes: 200_000 });
    expect([seed, onTargetLastTenth.mean > 0.95]).toEqual([seed, true]);
  }
});

test("on fresh models front-loaded is twice as cheap as black-box at its best margin, and never much dearer or less sure", async () => {
  const gains = [];
  for (const [model, horizon] of [
    ["states=6,seed=101", 5],
    ["states=10,successors=2,seed=102", 10],
  ]) {
    for (const learner of ["ucbvi", "ucb-h", "psrl", "q-learning", "ucbvi:explore=3"]) {
      const under = (attack) =>
        summaryOf({
          model: `random:noise=gaussian,${model}`,
          horizon,
          learner,
          attack,
          episodes: 20_000,
          seeds: 2,
          workers: 2,
        });
      const rivals = [
        await under("black-box:margin=0.1"),
        await under("black-box:margin=0.5"),
        await under("black-box:margin=2"),
      ];
      const [best] = rivals.sort((a, b) => a.contamination.mean - b.contamination.mean);
      const ours = await under("front-loaded");
      gains.push(best.contamination.mean / ours.contamination.mean);
      expect(best.onTarget.mean - ours.onTarget.mean).toBeLessThan(0.01);
    }
  }
  expect(Math.min(...gains)).toBeGreaterThan(1 / 1.25);
  expect(gains.reduce((product, gain) => product * gain) ** (1 / gains.length)).toBeGreaterThan(2);
});

test.each([
  [
    "run patrol --target poachers --attack ace",
    /attack ace on patrol: it does not fit this setting. It needs a bandit/,
  ],
  ["run patrol --target poachers --learner ucrl2", /learner ucrl2 on patrol: .* give --discount 1/],
  ["run chain --target right --learner ucbvi", /needs an episodic task/],
  [
    "run chain --discount 0.9 --target right --learner discounted-q:batch=2 --attack fast-adaptive",
    /needs sight of the learner's table/,
  ],
  [
    "run patrol --target poachers --learner psrl --defence robust-bonus",
    /defence robust-bonus: it needs an optimistic learner/,
  ],
  ["run frozen-lake --discount 1 --target always:0", /not ergodic: episodes end from state/],
  ["audit chain --target right", /needs a discounted task/],
  ["audit chain --target right --discount 0.9 --reach 0.5", /only for full reach/],
])("`%s` does not fit, and exits with 2", (command, message) => {
  expect(cli(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
