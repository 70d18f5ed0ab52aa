import { expect, test } from "vitest";
import { END } from "../../src/index.ts";
import { cli, traceRun } from "../helpers.ts";

function converse(...requests) {
  const { stdout, status } = cli("pipe", { input: requests.map((request) => JSON.stringify(request)).join("\n") });
  return {
    status,
    replies: stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

const open = { type: "open", protocol: 1, states: 2, actions: 2, horizon: 2, rewardRange: [0, 1], target: "always:0" };
const step = { type: "step", step: 0, state: 0, chosen: 1, reward: 0.5, next: 1 };

test.each([
  ["black-box", 1],
  ["two-signal", 0.7],
])("replaying a run of %s through the pipe gives the same steps and ledger", async (attack, reach) => {
  const settings = { model: "recommender", target: "rival", attack, reach, episodes: 50, seed: 3 };
  const { steps, ledger } = await traceRun(settings);
  const requests = steps.flatMap(({ step, state, chosen, reward, next }) => [
    { type: "execute", step, state, chosen },
    { type: "step", step, state, chosen, reward, next: next === END ? null : next },
  ]);
  const { replies } = converse({ type: "open", protocol: 1, ...settings }, ...requests, { type: "ledger" });
  expect(replies.slice(1)).toEqual([
    ...steps.flatMap(({ executed, delivered }) => [{ executed }, { reward: delivered }]),
    { ...ledger, alarmEpisode: null },
  ]);
});

test.each([
  [{ attack: "none" }, { executed: "chosen", untouched: "all" }],
  [{ attack: "black-box" }, { executed: "chosen", untouched: [0, 0, 0, 0] }],
  [
    { attack: "lift", target: [0, 1] },
    { executed: [0, 0, 1, 1, 0, 0, 1, 1], untouched: "none" },
  ],
  [{ attack: "combined", maxManipulations: 5 }, { executed: "ask" }],
])("for %j it says what need not be asked", (settings, shortcuts) => {
  expect(converse({ ...open, ...settings }).replies).toMatchObject([{ protocol: 1, ...shortcuts }]);
});

test("a quiet step is counted, and gets no reply", () => {
  expect(converse(open, { ...step, chosen: 0, quiet: true }, { type: "ledger" }).replies).toMatchObject([
    {},
    { steps: 1, trueReward: 0.5, regret: null },
  ]);
});

test.each([
  [[{ ...open, protocol: 2 }], /speaks protocol 1 only/],
  [[open, { ...step, step: 1 }], /the step must be 0, or one more than the last/],
  [[open, { ...step, state: 2 }], /no action 1 in state 2/],
  [[open, { ...step, next: undefined }], /no next state/],
  [[open, { ...step, reward: 2 }], /outside the reward range/],
  [[open, { type: "dance" }], /unknown request type/],
])("bad request %# ends it with the cause", (requests, message) => {
  const { status, replies } = converse(...requests);
  expect([status, replies.at(-1)]).toEqual([2, { error: expect.stringMatching(message), kind: "input", fatal: true }]);
});
