import { expect, test } from "vitest";
import { InputError, loadModel, modelHash, solve } from "../../src/index.ts";
import { scratchFile } from "../helpers.ts";

const witness = {
  horizon: 2,
  initial: [1, 0],
  transitions: [
    [
      [0.75, 0.25],
      [0, 1],
    ],
    [
      [0, 1],
      [0, 1],
    ],
  ],
  rewards: [
    [0.2, 0.6],
    [0.9, 0.9],
  ],
  rewardRange: [0, 1],
  noise: "bernoulli",
};
const withRow = (row) => ({
  ...witness,
  transitions: [
    [
      [1, 0],
      [0, 1],
    ],
    [row, [0, 1]],
  ],
});
const hashOf = async (model) => modelHash(await loadModel(model));
const gymnasium = (P, start = [1, 0]) => ({ P, initial_state_distrib: start, horizon: 3 });

test("a dense file, however it was typed, is the built-in model", async () => {
  const text = JSON.stringify(witness, null, 2);
  const forms = [
    text,
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    `// A note\n${text.replace('"bernoulli"', '"bernoulli",')}`,
    text.replace("rewardRange", "Reward_Range"),
  ];
  for (const form of forms) expect(await hashOf(scratchFile("m.json", form))).toBe(await hashOf("reward-witness"));
});

test.each([[Array(6).fill(1 / 6)], [Array(3).fill(Math.fround(1 / 3))], [Array(3).fill(0.3333333)]])(
  "the row %j is normalised",
  async (row) => {
    const model = { horizon: 2, initial: row, transitions: row.map(() => [row]), rewards: row.map(() => [1]) };
    expect((await solve({ model })).value).toBeCloseTo(2, 12);
  },
);

test("arrays with the action first give the same model", async () => {
  const transitions = [
    [
      [1, 0],
      [0.5, 0.5],
      [0, 1],
    ],
    [
      [0.2, 0.8],
      [1, 0],
      [0, 1],
    ],
  ];
  const base = {
    horizon: 2,
    initial: [1, 0],
    rewards: [
      [0, 0.5, 1],
      [1, 0.5, 0],
    ],
  };
  const swapped = [0, 1, 2].map((action) => transitions.map((rows) => rows[action]));
  expect(await hashOf({ ...base, transitions: swapped })).toBe(await hashOf({ ...base, transitions }));

  const square = [
    [
      [0.75, 0.25],
      [1, 0],
    ],
    [
      [0, 1],
      [0.5, 0.5],
    ],
  ];
  const stateFirst = [
    [
      [0.75, 0.25],
      [0, 1],
    ],
    [
      [1, 0],
      [0.5, 0.5],
    ],
  ];
  expect(await hashOf({ ...witness, transitions: square, axes: "action-state" })).toBe(
    await hashOf({ ...witness, transitions: stateFirst }),
  );
});

test("rewards and transitions may differ by step", async () => {
  const stay = [[[1, 0]], [[0, 1]]];
  const swap = [[[0, 1]], [[1, 0]]];
  const model = {
    initial: [1, 0],
    transitions: [swap, stay, stay],
    rewards: [
      [[1], [0]],
      [[0], [10]],
      [[0], [100]],
    ],
  };
  expect((await solve({ model })).value).toBe(111);
  expect((await solve({ model, horizon: 2 })).value).toBe(11);
  await expect(solve({ model, horizon: 4 })).rejects.toThrow(/describes 3 steps, too few/);
});

test("a missing action is not invented, and a terminal state ends the episode", async () => {
  const model = {
    horizon: 5,
    states: ["a", "b"],
    initial: [1, 0],
    terminal: ["b"],
    transitions: [
      [null, [0, 1]],
      [null, null],
    ],
    rewards: [
      [null, -2],
      [null, null],
    ],
  };
  expect(await solve({ model })).toMatchObject({ value: -2, rewardRange: [-2, -2] });
});

test("in a Gymnasium table, repeated next states add up and an ending outcome ends", async () => {
  const P = {
    0: {
      0: [
        [0.25, 1, 4, true],
        [0.75, 1, 8, true],
      ],
    },
    1: { 0: [[1, 1, 100, false]] },
  };
  expect(await solve({ model: gymnasium(P) })).toMatchObject({ value: 7, rewardRange: [4, 100] });
});

test("a large sparse model takes memory by its outcomes", async () => {
  const model = await loadModel("random:states=100000,actions=2,successors=2");
  expect(model.next.length).toBe(400_000);
});

test.each([
  [withRow([0.45, 0.9]), /state 1, action 0: the probabilities sum to 1.35/],
  [withRow([1.2, -0.2]), /state 1, action 0: the probability -0.2 is negative/],
  [JSON.stringify(withRow([1, 77])).replace("77", "NaN"), /state 1, action 0: the probability NaN is not a number/],
  [withRow([1, null]), /state 1, action 0: the probability null is not a number/],
  [withRow([1]), /transitions, state 1, action 0 has 1 entries, but needs a list of 2/],
  [{ ...witness, rewards: [[0.2, 0.6], [0.9]] }, /rewards, state 1 has 1 entries/],
  [
    {
      ...witness,
      rewards: [
        [0.2, "0.6"],
        [0.9, 0.9],
      ],
    },
    /state 0, action 1: the reward "0.6" is not a finite number/,
  ],
  [
    {
      ...witness,
      rewards: [
        [0.2, 1.5],
        [0.9, 0.9],
      ],
    },
    /state 0, action 1: the reward 1.5 is outside the reward range \[0, 1\]/,
  ],
  [{ ...witness, rewardRange: [1, 0] }, /rewardRange: the least reward comes first/],
  [{ ...witness, initial: [0.5, 0.1] }, /start distribution: the probabilities sum to 0.6/],
  [{ ...witness, horizon: undefined }, /no horizon; give one with --horizon/],
  [{ ...witness, horizon: 2e7 }, /would not fit in memory/],
  [{ ...witness, noise: "normal" }, /noise: must be "exact", "bernoulli" or/],
  [{ ...witness, horizn: 2 }, /unknown key "horizn". Did you mean "horizon"/],
  [{ ...witness, states: ["a", "a"] }, /two states are named "a"/],
  [
    {
      ...witness,
      transitions: [
        [
          [0, 1],
          [0, 1],
        ],
        [null, null],
      ],
    },
    /state 1 has no actions/,
  ],
  [{ 0: { 0: [[1, 0, 0, false]] } }, /does not say where episodes start/],
  [{ horizon: 1, P: { 0: { 0: [[1, 0, 0, false]] } } }, /does not say where episodes start/],
  [gymnasium({ 0: { 0: [[1, 5, 0, false]] } }, [1]), /state 0, action 0: the next state 5 does not exist/],
  [gymnasium({ 0: { 0: [[1, 0, 0]] } }, [1]), /state 0, action 0: expected an outcome/],
  ['{"horizon": 2,\n "initial": [1 0]}', /not valid JSON.* 2:16/],
  ["[]", /expected a model/],
  [Buffer.from("\uFEFF{}", "utf16le"), /not UTF-8/],
])("bad model %# is refused with its file, place and cause", async (content, message) => {
  const loading = loadModel(scratchFile("bad.json", content));
  await expect(loading).rejects.toThrow(message);
  await expect(loading).rejects.toThrow(/bad\.json: /);
  await expect(loading).rejects.toBeInstanceOf(InputError);
});
