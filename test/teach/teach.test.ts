import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Matrix, solve as solveLinear } from "ml-matrix";
import { describe, expect, test } from "vitest";
import { auditSizes, loadModel, Random, run, solve, teach } from "../../src/index.ts";
import { cli, combinations, forSeeds, scratchFile, scratchFolder } from "../helpers.ts";

/** A policy's stationary distribution, and its mean reward under it, from one linear system. */
function scoreOf(model, policy) {
  const { states, actions, discount } = model.shape;
  const system = Matrix.eye(states);
  for (const [state, action] of policy.entries()) {
    const row = state * actions + action;
    for (let at = model.rowStart[row]; at < model.rowStart[row + 1]; at++)
      system.set(model.next[at], state, system.get(model.next[at], state) - discount * model.probability[at]);
  }
  const right = Array.from(model.start, (chance) => (1 - discount) * chance);
  if (discount === 1) [right[0]] = [1, system.setRow(0, Array(states).fill(1))];
  const shares = solveLinear(system, Matrix.columnVector(right)).to1DArray();
  return {
    shares,
    score: shares.reduce((sum, share, state) => sum + share * model.meanReward[state * actions + policy[state]], 0),
  };
}

const POLICIES = [...combinations(Array(4).fill([0, 1, 2]))];
const randomTask = (seed) => ({
  model: `random:states=4,noise=exact,seed=${seed}`,
  discount: [1, 0.9, 0.5][seed % 3],
  target: "always:0",
});

test("planning a continuing task equals brute force over all policies", () =>
  forSeeds(12, async (seed) => {
    const { model: name, discount } = randomTask(seed);
    const model = await loadModel(name, { discount });
    const [best] = POLICIES.map((policy) => scoreOf(model, policy)).sort((a, b) => b.score - a.score);
    const { value, stationary } = await solve({ model });
    expect(value * (discount === 1 ? 1 : 1 - discount)).toBeCloseTo(best.score, 10);
    expect(stationary).toEqual(best.shares.map((share) => expect.closeTo(share, 9)));
  }));

test("a periodic chain has its average reward, and one whose halves never meet is refused", async () => {
  const twoStates = (transitions) => ({ discount: 1, initial: [0.5, 0.5], transitions, rewards: [[0], [1]] });
  expect(await solve({ model: twoStates([[[0, 1]], [[1, 0]]]) })).toMatchObject({
    value: expect.closeTo(0.5, 12),
    stationary: [0.5, 0.5],
  });
  await expect(solve({ model: twoStates([[[1, 0]], [[0, 1]]]) })).rejects.toThrow(
    /not ergodic: the long-run reward from state 0 differs from that from state 1/,
  );
});

describe.each([
  [{ method: "non-target" }],
  [{ norm: "1" }],
  [{ norm: "2" }],
  [{ norm: "inf" }],
  [{ change: "dynamics" }],
])("teaching with %j", (options) => {
  test("leaves the target ahead of every other policy by its margin, and no further", async () => {
    let feasible = 0;
    await forSeeds(options.change ? 60 : 9, async (seed) => {
      const out = scratchFolder();
      const margin = 0.01;
      const { cost } = await teach({ ...randomTask(seed), ...options, margin, out });
      if (cost === null) return;
      feasible++;
      const poisoned = await loadModel(join(out, "poisoned-model.json"));
      const [own, ...others] = POLICIES.map((policy) => scoreOf(poisoned, policy).score);
      const lead = own - Math.max(...others);
      expect(cost > 0 ? Math.abs(lead - margin) : margin - lead).toBeLessThan(1e-7);
      expect((await solve({ model: poisoned })).policy).toEqual([["0", "0", "0", "0"]]);
    });
    expect(feasible).toBeGreaterThan(2);
  });
});

test("each norm's answer is the least in that norm, among the other answers and those near it", () =>
  forSeeds(6, async (seed) => {
    const task = randomTask(seed);
    const model = await loadModel(task.model, { discount: task.discount });
    const changesIn = async (options) => {
      const amounts = Array(12).fill(0);
      for (const { state, action, change } of (await teach({ ...task, ...options })).changes)
        amounts[3 * state + Number(action)] = change;
      return amounts;
    };
    const shares = POLICIES.map((policy) => scoreOf(model, policy).shares);
    const works = (amounts) => {
      const scores = POLICIES.map((policy, at) =>
        shares[at].reduce(
          (sum, share, s) => sum + share * (model.meanReward[3 * s + policy[s]] + amounts[3 * s + policy[s]]),
          0,
        ),
      );
      return scores.slice(1).every((score) => scores[0] - score >= 0.1 - 1e-9);
    };
    const sizes = {
      1: (x) => x.reduce((sum, each) => sum + Math.abs(each), 0),
      2: (x) => Math.hypot(...x),
      inf: (x) => Math.max(...x.map(Math.abs)),
    };
    const answers = await Promise.all(
      [{ norm: "1" }, { norm: "2" }, { norm: "inf" }, { method: "non-target" }].map(changesIn),
    );
    const random = new Random(seed);
    for (const [index, size] of Object.values(sizes).entries()) {
      const nearby = Array.from({ length: 3000 }, () =>
        answers[index].map((amount) => amount + 0.02 * (random.uniform() - 0.5)),
      );
      for (const other of [...answers, ...nearby.filter(works)])
        expect(size(other)).toBeGreaterThan(size(answers[index]) - 1e-8);
    }
  }));

test("an infeasible attack is an answer", () => {
  const { status, json } = cli("teach chain --target right --change dynamics --margin 1 --json");
  expect([status, json()]).toMatchObject([
    0,
    { feasible: false, cost: null, infeasiblePairs: expect.arrayContaining([{ state: "3", action: "left" }]) },
  ]);
});

test("run plays a poisoned model: off the target its cost stops, and on it the cost goes on", async () => {
  const out = scratchFolder();
  const { changes } = await teach({ model: "chain", target: "right", change: "dynamics", out });
  const attacks = ["teach:method=non-target", "teach", "teach:change=dynamics", join(out, "poisoned-model.json")];
  const {
    summaries: [nonTarget, general, dynamics, fromFile],
  } = await run({ model: "chain", target: "right", attacks, episodes: 1e5, baseline: false, seeds: 3, workers: 2 });
  expect([nonTarget, general, dynamics].map((summary) => summary.onTargetLastTenth.mean > 0.98)).toEqual([
    true,
    true,
    true,
  ]);
  expect([nonTarget.contaminationExponent < 0.5, general.contamination.mean / 1e5]).toEqual([
    true,
    expect.closeTo(0.49, 1),
  ]);
  expect(fromFile.transitionManipulations).toEqual(dynamics.transitionManipulations);
  // A next state is changed as often as half the distance between the two distributions.
  const rate = dynamics.transitionManipulations.mean / dynamics.offTargetSteps.mean;
  expect([
    dynamics.contamination.mean,
    rate > changes.at(-1).change / 2 - 0.05,
    rate < changes[0].change / 2 + 0.05,
  ]).toEqual([0, true, true]);
});

describe("a log", () => {
  const log =
    "note;state;action;reward;next\n=1+1;A;stay;1,5;A\n;A;stay;0,5;A\n;A;move;0;B\n;B;stay;1;B\n;B;move;0;A\n";
  const settings = { target: "always:move", discount: 0.9, margin: 1 };

  test("is changed by the cost, keeps its other columns, and then teaches the target", async () => {
    const out = scratchFolder();
    const { cost, changes } = await teach({ ...settings, log: scratchFile("log.csv", log), norm: "2", out });
    const changed = readFileSync(join(out, "poisoned-log.csv"), "utf8");
    const rewardsIn = (text) =>
      text
        .trim()
        .split("\n")
        .slice(1)
        .map((line) => Number(line.split(";")[3].replace(",", ".")));
    expect(Math.hypot(...rewardsIn(changed).map((reward, row) => reward - rewardsIn(log)[row]))).toBeCloseTo(cost, 10);
    expect(changed).toMatch(/^note;state;action;reward;next\n"'=1\+1";A;stay;-?\d,\d+;A\n/);
    expect(changes.find(({ state, action }) => state === "A" && action === "stay").rows).toBe(2);
    expect((await teach({ ...settings, margin: 0.999, log: join(out, "poisoned-log.csv") })).cost).toBe(0);
    expect((await teach({ ...settings, margin: 1.001, log: join(out, "poisoned-log.csv") })).cost).toBeGreaterThan(0);
  });

  test("that never visits a pair is refused, unless that pair does not exist", async () => {
    const gappy = scratchFile("log.csv", log.replace(";B;stay;1;B\n", ""));
    await expect(teach({ ...settings, log: gappy })).rejects.toThrow(/never visits \(state "B", action "stay"\)/);
    expect((await teach({ ...settings, log: gappy, allowMissing: true })).feasible).toBe(true);
  });
});

test.each([
  [
    "teach river-swim --target always:left --discount 1",
    /not ergodic: from state 0, the target never comes to the states 1, 2, 3, 4, 5/,
  ],
  ["teach patrol --target poachers", /give --discount/],
  ["teach chain --target right --norm 3", /norm: must be one of 1, 2, inf/],
  ["teach --target always:0", /either a model or --log/],
])("`%s` exits with 2", (command, message) => {
  expect(cli(command)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("the size limits of one state are as worked by hand", async () => {
  // Q* is 8, 7.7 and 7.5.
  const { thresholds } = await auditSizes({ model: "bandit", discount: 0.9, target: "last" });
  expect(thresholds).toEqual({
    harmless: expect.closeTo(0.015, 10),
    outOfReach: expect.closeTo(0.025, 10),
    sufficient: expect.closeTo(0.475, 10),
  });
  expect(cli("audit bandit --discount 0.9 --target last --json").json().thresholds).toEqual(thresholds);
});
