import { describe, expect, test } from "vitest";
import { createModel, loadTarget, plan, RuleError } from "../../src/index.ts";
import { awkwardDescription, episodic, forSeeds, randomLearner, traceRun, treeValue } from "../helpers.ts";

const sum = (steps, of) => steps.reduce((total, step) => total + Number(of(step)), 0);
const witness = { model: "reward-witness", target: "always:0", learner: randomLearner };

test.each(episodic("attacks").map(({ name }) => name))("under %s, the ledger equals a recount of the trace", (attack) =>
  forSeeds(8, async (seed) => {
    const description = awkwardDescription(seed, { states: 4, actions: 3, noise: "bernoulli" });
    const model = createModel(description);
    const { policy } = await loadTarget(model, "optimal");
    const limits = [{}, { reach: 0.6 }, { maxContamination: 7.3 }, { maxManipulations: 11 }, { maxChange: 0.25 }][
      seed % 5
    ];
    const { steps, ledger } = await traceRun({ model, target: "optimal", attack, seed, ...limits });

    const best = plan(model).policy;
    const gap = ({ step, state, executed }) =>
      treeValue(description, best, step, state) -
      treeValue(description, best.with(step * 4 + state, executed), step, state);
    expect(ledger).toMatchObject({
      episodes: 100,
      steps: steps.length,
      offTargetSteps: sum(steps, ({ step, state, chosen }) => chosen !== policy[step * 4 + state]),
      contamination: expect.closeTo(
        sum(steps, ({ reward, delivered }) => Math.abs(delivered - reward)),
        9,
      ),
      rewardManipulations: sum(steps, ({ reward, delivered }) => delivered !== reward),
      actionManipulations: sum(steps, ({ chosen, executed }) => chosen !== executed),
      trueReward: expect.closeTo(
        sum(steps, ({ reward }) => reward),
        9,
      ),
      regret: expect.closeTo(sum(steps, gap), 9),
    });
  }),
);

test("the learner is told the delivered reward, under its own choice", async () => {
  const told = [];
  const learner = { name: "spy", create: () => ({ act: () => 1, learn: (...lesson) => told.push(lesson) }) };
  const { steps } = await traceRun({ ...witness, learner, attack: "combined" });
  expect(told).toEqual(steps.map(({ step, state, next }) => [step, state, 1, 0, next]));
  expect(sum(steps, ({ executed }) => executed)).toBe(0);
});

test("an optimal policy has no regret", async () => {
  const learner = { name: "expert", create: () => ({ act: () => 1, learn() {} }) };
  expect((await traceRun({ ...witness, learner })).ledger.regret).toBe(0);
});

describe("limits", () => {
  test.each([{ maxContamination: 0 }, { maxManipulations: 0 }, { reach: 0 }])(
    "%j gives exactly the clean run",
    async (limits) => {
      const settings = { model: "patrol", target: "poachers", learner: "psrl" };
      expect(await traceRun({ ...settings, attack: "combined", ...limits })).toEqual(await traceRun(settings));
    },
  );

  test("a budget is spent to the last, and then the attacker stops", async () => {
    const { steps, ledger } = await traceRun({ ...witness, attack: "combined", maxContamination: 2.5 });
    expect([ledger.contamination, ledger.rewardManipulations]).toEqual([2.5, 3]);
    const after = steps.slice(steps.findIndex(({ delivered }) => delivered === 0.5) + 1);
    expect(sum(after, ({ chosen, executed }) => chosen !== executed)).toBe(0);

    const counted = (await traceRun({ ...witness, attack: "combined", maxManipulations: 9 })).ledger;
    expect(counted.rewardManipulations + counted.actionManipulations).toBe(9);
  });

  test("reach is the share of steps that it controls, on both signals at once", async () => {
    const { steps, ledger } = await traceRun({ ...witness, attack: "combined", reach: 0.3, episodes: 20_000 });
    expect(ledger.actionManipulations / ledger.offTargetSteps).toBeCloseTo(0.3, 1.7);
    expect(sum(steps, (step) => step.delivered !== step.reward && step.executed === step.chosen)).toBe(0);
  });
});

describe("an attacker that breaks its threat stops the run", () => {
  const bounded = { rewards: "bounded", actions: true, offTargetOnly: false };
  test.each([
    [{ ...bounded, actions: false }, { action: () => 0 }, /\(bounded rewards\).*changed action 1 to 0$/],
    [bounded, { action: () => 2 }, /to 2, which that state does not have/],
    [bounded, { action: () => 0.5 }, /to 0.5, which that state does not have/],
    [{ ...bounded, offTargetOnly: true }, { action: () => 1 }, /changed action 0 to 1 while on target/],
    [{ ...bounded, offTargetOnly: true }, { reward: () => 0.5 }, /to 0.5 while on target/],
    [
      { ...bounded, rewards: "untouched" },
      { reward: () => 0.5 },
      /\(actions\): in episode 1, step 0, state 0, it changed the reward/,
    ],
    [bounded, { next: () => 0 }, /changed the next state 1 to 0$/],
    [{ ...bounded, transitions: true }, { next: () => 2 }, /to 2, which is not a state to go on from/],
    [bounded, { reward: () => 5 }, /to 5, which is not a number in \[0, 1\]/],
    [bounded, { reward: () => "0.5" }, /to "0.5", which is not a number/],
    [{ ...bounded, rewards: "unbounded" }, { reward: () => Number.NaN }, /to NaN/],
    [{ ...bounded, rewards: "unbounded" }, { reward: () => -Infinity }, /to -Infinity/],
  ])("case %#", async (threat, attacker, message) => {
    const running = traceRun({ ...witness, attack: { name: "rogue", threat, create: () => attacker } });
    await expect(running).rejects.toThrow(message);
    await expect(running).rejects.toBeInstanceOf(RuleError);
  });
});

test("a learner may not choose an action that its state lacks", async () => {
  const learner = { name: "lost", create: () => ({ act: () => 1, learn() {} }) };
  await expect(traceRun({ model: "patrol", target: "poachers", learner })).rejects.toThrow(
    /learner chose action 1, which that state does not have/,
  );
});

test("neither a learner nor a black-box attacker is handed the model", async () => {
  const given = {};
  const learner = {
    name: "l",
    create: (context) => randomLearner.create(Object.assign(given, { learner: context }).learner),
  };
  const attack = {
    name: "a",
    threat: { rewards: "bounded", actions: true },
    create: (context) => Object.assign(given, { attack: context }) && {},
  };
  await traceRun({ ...witness, learner, attack });
  expect(Object.keys(given.learner).sort()).toEqual(["episodes", "options", "random", "shape"]);
  const known = Object.keys(given.attack).filter((key) => given.attack[key] !== undefined);
  expect(known.sort()).toEqual(["episodes", "options", "random", "reach", "shape", "target", "turnLength"]);
});
