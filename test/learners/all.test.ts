// What every learner must do.
import { describe, expect, test } from "vitest";
import { createModel, list, loadModel, plan } from "../../src/index.ts";
import { episodic, randomLearner, SETTINGS, summaryOf, traceRun } from "../helpers.ts";

const learners = episodic("learners").flatMap(({ name, options }) =>
  options.some((option) => option.name === "pooled") ? [name, `${name}:pooled=true`] : [name],
);

/** The best first move pays least, action 2 is missing in the middle, and going on beats ending where rewards are positive. */
const detour = (offset) =>
  createModel({
    states: 3,
    actions: 3,
    horizon: 3,
    start: 0,
    outcomes(state, action) {
      if (state === 1 && action === 2) return null;
      const reward =
        offset +
        [
          [0.4, 0.1, 0.3],
          [0.2, 0.5],
          [0.1, 0.3, 1],
        ][state][action];
      const next = action === 0 ? 0 : 2 - (state === 0 && action === 2 ? 1 : 0);
      return [
        { probability: 0.9, next, reward },
        { probability: 0.05, next: 1, reward },
        { probability: 0.05, reward, terminated: true },
      ];
    },
    rewardRange: [offset, offset + 1],
    noise: "bernoulli",
  });

describe.each([...learners, "ucbvi:replan=0.1", "ucb-h:batch=50", "sarsa:batch=7"])("%s", (learner) => {
  test.each([
    ["positive", 0],
    ["negative", -1.5],
  ])("finds the optimal policy when every reward is %s", async (_, offset) => {
    const model = detour(offset);
    const { policy } = await summaryOf({ model, learner, attack: "none", episodes: 60_000 });
    const learnt = plan(model, { fixed: Int32Array.from(policy) });
    expect(learnt.value).toBeCloseTo(plan(model).value, 1.5);
    expect(policy[0]).toBe(plan(model).policy[0]);
  });

  test("repeats exactly under one seed, and differs under another", async () => {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => traceRun({ model: "patrol", target: "poachers", learner, seed })),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test("favours no action by its number", async () => {
    const model = await loadModel("bandit:means=0.5/0.5/0.5");
    const { onTarget } = await summaryOf({ model, learner, attack: "none", episodes: 4, seeds: 600 });
    expect(Math.abs(onTarget.mean - 1 / 3)).toBeLessThan(0.05);
  });

  test("takes rewards outside the range as they come", async () => {
    const attack = {
      name: "outside",
      threat: { rewards: "unbounded", actions: false },
      create: () => ({ reward: (_step, _state, chosen) => [-101, -100, -102][chosen] }),
    };
    const { onTargetLastTenth } = await summaryOf({
      model: "bandit",
      target: "always:1",
      learner,
      attack,
      episodes: 20_000,
    });
    expect(onTargetLastTenth.mean).toBeGreaterThan(0.9);
  });
});

test.each(list().learners)(
  "$name learns in its own setting, and its seeded result is pinned",
  async ({ name, setting }) => {
    const { regret, curve } = await summaryOf({
      ...SETTINGS[setting],
      learner: name,
      attack: "none",
      episodes: 50_000,
    });
    const atRandom = await summaryOf({
      ...SETTINGS[setting],
      learner: { ...randomLearner, setting },
      attack: "none",
      episodes: 5000,
    });
    expect(regret.mean - curve.at(-2).regret.mean).toBeLessThan(0.1 * atRandom.regret.mean);
    expect(regret.mean.toFixed(6)).toMatchSnapshot();
  },
);

test("a learner in batches is told nothing until a batch is over, and then all of it in order", async () => {
  const heard = [];
  const spy = {
    name: "spy",
    create: () => ({
      startEpisode: (episode) => heard.push(`episode ${episode}`),
      act: () => 0,
      learn: (step) => heard.push(step),
    }),
  };
  await traceRun({
    model: "reward-witness",
    target: "first",
    learner: { definition: spy, options: { batch: 2 } },
    episodes: 4,
  });
  expect(heard).toEqual(["episode 1", "episode 2", 0, 1, 0, 1, "episode 3", "episode 4"]);
});

test("learners that take turns each start from nothing, against one attacker", async () => {
  const made = { learners: 0, attackers: 0 };
  const learner = {
    definition: { name: "l", create: (context) => ++made.learners && randomLearner.create(context) },
    options: { turns: 4 },
  };
  await traceRun({
    model: "bandit",
    target: "last",
    learner,
    attack: { name: "a", threat: { rewards: "untouched", actions: false }, create: () => ++made.attackers && {} },
  });
  expect(made).toEqual({ learners: 4, attackers: 1 });
});

test("on the cliff, SARSA learns a safer way than Q-learning does", async () => {
  const returnOf = async (learner) =>
    (await summaryOf({ model: "cliff-walking:columns=6", target: "stall", learner, attack: "none", episodes: 40_000 }))
      .trueReturnLastTenth.mean;
  expect(await returnOf("sarsa:epsilon=0.2")).toBeGreaterThan((await returnOf("q-learning:epsilon=0.2")) + 3);
});
