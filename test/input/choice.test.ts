import { expect, test } from "vitest";
import { choose } from "../../src/input/choice.ts";
import { LEARNERS } from "../../src/learners/index.ts";
import { MODELS } from "../../src/model/built-in/index.ts";

test.each([
  ["ucb-h", "ucb-h"],
  ["UCB_H: confidence=2.0, Bonus=simple", "ucb-h:bonus=simple,confidence=2"],
  ["ucbvi:scale=1,pooled=False", "ucbvi"],
  [{ definition: "ucbvi:scale=2", options: { pooled: true } }, "ucbvi:scale=2,pooled=true"],
])("%j is labelled %s", (input, label) => {
  expect(choose("learner", LEARNERS, input).label).toBe(label);
});

test("a list option is split at slashes", () => {
  expect(choose("model", MODELS, "bandit:means=0.9/-1").options.means).toEqual([0.9, -1]);
});

test.each([
  ["ucbvl", /unknown learner "ucbvl". Did you mean "ucbvi"/],
  ["ucbvi:scal=2", /learner ucbvi: unknown option "scal". Did you mean "scale"/],
  ["ucb-h:pooled=true", /unknown option "pooled"/],
  ["ucbvi:scale=big", /scale: must be a number, not "big"/],
  ["ucbvi:scale=-1", /scale: must be at least 0, not -1/],
  ["ucbvi:bonus=huge", /bonus: must be one of variance, simple, paper/],
  ["ucbvi:scale=0,5", /"5" needs a value/],
  ["ucbvi:scale=1,scale=2", /given twice/],
  [{ name: "mine" }, /an object with a name and a create function/],
  [{ name: "ucbvi", create() {} }, /belongs to a built-in learner/],
])("%j is refused", (input, message) => {
  expect(() => choose("learner", LEARNERS, input)).toThrow(message);
});
