import { expect, test } from "vitest";
import { createModel, evaluate, loadModel, occupancy, plan, solve } from "../../src/index.ts";
import { reachable } from "../../src/model/occupancy.ts";
import { actionsIn, awkwardDescription, combinations, forSeeds, treeValue } from "../helpers.ts";

test("planning and evaluation equal brute force over all policies", () =>
  forSeeds(40, (seed) => {
    const description = awkwardDescription(seed);
    const model = createModel(description);
    const choices = Array.from({ length: 9 }, (_, point) => actionsIn(description, point % 3));
    const values = [...combinations(choices)].map((policy) => {
      const value = description.start.reduce(
        (sum, chance, state) => sum + chance * treeValue(description, policy, 0, state),
        0,
      );
      expect(evaluate(model, Int32Array.from(policy)).value).toBeCloseTo(value, 12);
      return value;
    });
    expect(plan(model).value).toBeCloseTo(Math.max(...values), 12);
    expect(plan(model, { goal: "worst" }).value).toBeCloseTo(Math.min(...values), 12);
  }));

test("occupancy matches a hand-worked case", async () => {
  expect([...occupancy(await loadModel("reward-witness"), new Int32Array(4))]).toEqual([1, 0, 0.75, 0.25]);
});

test("the path follows the graph where probabilities underflow", () => {
  const model = createModel({
    states: 4,
    actions: 1,
    horizon: 4,
    start: 0,
    outcomes: (state) => [
      { probability: 1e-200, next: Math.min(state + 1, 3), reward: 0 },
      { probability: 1, reward: 0, terminated: true },
    ],
  });
  const policy = new Int32Array(16);
  expect(occupancy(model, policy)[15]).toBe(0);
  expect(reachable(model, policy)[15]).toBe(1);
});

// The last four are the values of Gymnasium's own tables, by an independent solver.
test.each([
  ["river-swim", 20, 3.3972639591508393],
  ["frozen-lake", 20, 0.199132700835],
  ["frozen-lake", 100, 0.744190287829],
  ["cliff-walking", 20, -13],
  ["cliff-walking", 100, -13],
])("%s at horizon %i is worth %d", async (model, horizon, value) => {
  expect((await solve({ model, horizon })).value).toBeCloseTo(value, 10);
});

test.each([
  ["frozen-lake", "always:1", 0.0483731265],
  ["cliff-walking", "always:0", -20],
  ["cliff-walking", "always:1", -2000],
])("on %s, %s is worth %d", async (model, target, value) => {
  expect((await solve({ model, target })).targetValue).toBeCloseTo(value, 9);
});
