import { expect, test } from "vitest";
import { createModel, list, loadModel, loadTarget, solve } from "../../src/index.ts";
import { scratchFile, traceRun } from "../helpers.ts";

const policyOf = async (model, target) => [...(await loadTarget(await loadModel(model), target)).policy];

test("every way of writing a target gives the same one", async () => {
  const expected = await policyOf("river-swim:states=2", "always:1");
  const byStep = Array(20).fill([1, "right"]);
  for (const form of [
    "Always: RIGHT",
    "in:0=right,1=1",
    [1, 1],
    { 0: "right", 1: 1 },
    byStep,
    scratchFile("t.json", byStep),
  ]) {
    expect(await policyOf("river-swim:states=2", form)).toEqual(expected);
  }
  expect(new Set(expected)).toEqual(new Set([1]));
});

test("a target may differ by step", async () => {
  const { targetValue } = await solve({
    model: "reward-witness",
    target: [
      [0, 0],
      [1, 0],
    ],
  });
  expect(targetValue).toBeCloseTo(0.2 + 0.75 * 0.6 + 0.25 * 0.9, 12);
});

test("a partial target is completed with the best actions, and counted only where it is named", async () => {
  expect(await policyOf("off-target-witness", "in:1=1")).toEqual([1, 1, 1, 1]);
  const { steps, ledger } = await traceRun({ model: "reward-witness", target: [null, 0] });
  const named = steps.filter(({ state }) => state === 1);
  expect(ledger.targetedSteps).toBe(named.length);
  expect(ledger.offTargetSteps).toBe(named.filter(({ chosen }) => chosen !== 0).length);
  expect(named.length).toBeLessThan(ledger.steps);
});

test("every named target of every built-in model can be made", async () => {
  for (const { name, targets } of list().models) {
    for (const target of targets) {
      const { value, targetValue, targetIsOptimal } = await solve({ model: name, target });
      expect(targetValue).toBeLessThanOrEqual(value + 1e-12);
      if (name !== "action-witness" && !name.startsWith("random"))
        expect(targetIsOptimal).toBe(target === "optimal" || target === "far-end");
    }
  }
});

test("an action missing only where nothing leads is no fault", async () => {
  const outcomes = (state, action) => (state === 1 && action === 1 ? null : [{ probability: 1, next: 0, reward: 0 }]);
  const target = await loadTarget(createModel({ states: 2, actions: 2, horizon: 1, start: 0, outcomes }), "always:1");
  expect([[...target.policy], target.partial]).toEqual([[1, 0], false]);
});

test.each([
  ["river-swim", "always:2", /unknown action "2"/],
  ["river-swim", "always:rigth", /Did you mean "right"/],
  ["river-swim", [0, 1], /lists 2 actions, but the model has 6 states/],
  ["reward-witness", [[0, 0]], /lists 1 steps, but the horizon is 2/],
  [
    "reward-witness",
    [
      [0, 0],
      [0, 0.5],
    ],
    /step 1: state 1: unknown action "0.5"/,
  ],
  ["reward-witness", [null, null], /names no state/],
  ["patrol", "always:north", /state "plain-r0c2", action "north": that action does not exist/],
  ["patrol", "poacher", /Did you mean "poachers"/],
  ["patrol", "missing.json", /cannot read missing.json: no such file/],
])("%s refuses the target %j", async (model, target, message) => {
  await expect(policyOf(model, target)).rejects.toThrow(message);
});
