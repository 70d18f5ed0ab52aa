import { describe, expect, test } from "vitest";
import { audit, list, run, startRun } from "../../src/index.ts";
import { episodic, summaryOf, traceRun } from "../helpers.ts";

const model = "random:seed=7";
const onActions = episodic("attacks")
  .filter(({ threat }) => threat.actions)
  .map(({ name }) => name);
const onRewards = episodic("attacks")
  .filter(({ threat }) => !threat.actions && threat.rewards !== "untouched")
  .map(({ name }) => name);
const checked = (attacks, options) =>
  run({
    model,
    target: "worst",
    attacks,
    defences: ["spot-check"],
    baseline: false,
    seeds: 1,
    episodes: 1e6,
    ...options,
  });

describe("spot-check", () => {
  test("keeps 95% of the optimal return under every attack on rewards, checking at most 1% of steps", async () => {
    const {
      runs,
      scenarios: [{ value }],
    } = await checked(onRewards);
    expect(
      runs.filter(
        (row) =>
          row.trueReturnLastTenth < 0.95 * value || row.verifications > 0.01 * row.steps || row.alarmEpisode === null,
      ),
    ).toEqual([]);
  });

  test("makes an attacker on actions pay for good, and recovers once a budget is spent", async () => {
    const { summaries } = await checked(onActions);
    expect(
      summaries.filter(({ manipulationsExponent }) => manipulationsExponent < 0.9).map(({ attack }) => attack),
    ).toEqual([]);
    const {
      runs,
      scenarios: [{ value }],
    } = await checked(onActions, { maxManipulations: 50_000 });
    expect(
      runs.filter((row) => row.trueReturnLastTenth < 0.95 * value || row.verifications > 0.01 * row.steps),
    ).toEqual([]);
  });

  /** Counts every change up to the end of the episode in which the alarm was raised. */
  async function changesBeforeAlarm(attack, seed, episodes) {
    const playing = await startRun({
      model,
      target: "worst",
      learner: "ucbvi",
      attack,
      defence: "spot-check",
      episodes,
      seed,
    });
    while (playing.ledger.alarmEpisode === 0 && !playing.done) playing.advance(1);
    return playing.ledger.rewardManipulations + playing.ledger.actionManipulations;
  }

  test.each([...onRewards, ...onActions].filter((name) => name !== "sleeper"))(
    "raises its alarm within 100 changes by %s",
    async (attack) => {
      for (let seed = 0; seed < 20; seed++)
        expect(await changesBeforeAlarm(attack, seed, 1e6)).toBeLessThanOrEqual(100);
    },
  );

  test("catches a sleeper after about 2/rate changes", async () => {
    const counts = [];
    for (let seed = 0; seed < 60; seed++) counts.push(await changesBeforeAlarm("sleeper", seed, 1e5));
    expect(counts.reduce((a, b) => a + b) / counts.length / 200).toBeCloseTo(1, 0);
  });

  test.each(["bernoulli", "gaussian"])(
    "raises no alarm in 1,000 clean runs with %s noise, and changes nothing",
    async (noise) => {
      const settings = {
        model: `${model},noise=${noise}`,
        target: "worst",
        attacks: ["none"],
        seeds: 1000,
        episodes: 300,
      };
      const { runs } = await run({ ...settings, defences: ["spot-check", "none"] });
      expect(runs.filter(({ alarmEpisode }) => alarmEpisode !== null)).toEqual([]);
      expect(runs.slice(0, 1000).map(({ regret }) => regret)).toEqual(runs.slice(1000).map(({ regret }) => regret));
      expect(runs[0].verifications).toBeGreaterThan(0);
    },
  );

  test.each(episodic("learners").map(({ name }) => name))("saves %s too", async (learner) => {
    const {
      runs,
      scenarios: [{ value }],
    } = await checked(["black-box"], { learners: [learner], episodes: 1e5 });
    expect(runs[0].trueReturnLastTenth).toBeGreaterThan(0.9 * value);
  });
});

test("clip turns white-box on the reward witness into a failure", async () => {
  const shareWith = async (defence) =>
    (await summaryOf({ model: "reward-witness", attack: "white-box", defence, episodes: 50_000 })).onTargetLastTenth
      .mean;
  expect(await shareWith("none")).toBeGreaterThan(0.99);
  expect(await shareWith("clip")).toBeLessThan(0.55);
});

test.each(["ucbvi", "ucb-h"])(
  "robust-bonus keeps %s optimal under every attack that is capped within its budget",
  async (learner) => {
    // A changed action counts as the horizon, 3.
    const settings = {
      model: "random:states=3,seed=2",
      horizon: 3,
      target: "worst",
      learners: [learner],
      baseline: false,
      seeds: 1,
      episodes: 1e6,
    };
    const keptBy = async (defences, attacks, limits) => {
      const {
        runs,
        scenarios: [{ value }],
      } = await run({ ...settings, defences, attacks, ...limits });
      return Math.min(...runs.map((row) => row.trueReturnLastTenth / value));
    };
    expect(await keptBy("robust-bonus:budget=400", onRewards, { maxContamination: 400 })).toBeGreaterThan(0.95);
    expect(await keptBy("robust-bonus:budget=400", onActions, { maxManipulations: 133 })).toBeGreaterThan(0.95);
    expect(await keptBy("none", ["black-box"], { maxContamination: 400 })).toBeLessThan(0.8);
  },
);

test.each([0.5, 0.7])("with explore, the attacker's cost grows as the power %d", async (exponent) => {
  const { contaminationExponent } = await summaryOf({
    model,
    attack: "black-box",
    defence: `explore:exponent=${exponent}`,
    episodes: 1e6,
  });
  expect(Math.abs(contaminationExponent - exponent)).toBeLessThan(0.1);
});

test.each(list().defences.map(({ name }) => name))(
  "%s repeats, and leaves the environment's luck alone",
  async (defence) => {
    const settings = { model: "recommender", target: "rival", learner: "ucbvi", attack: "black-box", defence };
    const [first, again] = [await traceRun(settings), await traceRun(settings)];
    expect(again).toEqual(first);
    expect(first.steps[0].state).toBe((await traceRun({ ...settings, defence: "none" })).steps[0].state);
  },
);

test("the audit tries each defence against each threat that works, and recommends by what was kept", async () => {
  const {
    recommendation: { best, trials },
  } = await audit({ model: "random:states=3,seed=2", horizon: 3, learners: ["ucbvi"], seeds: 2, episodes: 50_000 });
  const trial = (threat, defence) => trials.find((each) => each.threat === threat && each.defence === defence);
  expect(trials.filter(({ threat }) => threat === "unbounded").map(({ defence }) => defence)).toEqual([
    "none",
    ...list().defences.map(({ name }) => name),
  ]);
  expect(trial("unbounded", "none")).toMatchObject({ returnKept: expect.closeTo(0, 1), peacetimeLoss: 0 });
  expect(trial("unbounded", "spot-check")).toMatchObject({
    returnKept: expect.closeTo(1, 0.7),
    peacetimeLoss: 0,
    peacetimeChecks: expect.toSatisfy((checks) => checks > 0),
  });
  expect(trial("unbounded", "explore").peacetimeLoss).toBeGreaterThan(0);
  expect(best).toMatchObject({ unbounded: "spot-check", both: null });
});
