import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { dump } from "npyjs";
import { describe, expect, test } from "vitest";
import { packModel } from "../../src/formats/packed.ts";
import { audit, InputError, loadModel, loadTarget, modelHash, solve } from "../../src/index.ts";
import { ROOT, scratchFile } from "../helpers.ts";

const example = (name) => readFileSync(join(ROOT, "examples/models", name), "utf8");
const csv = example("machine.csv");
const load = (name, content, overrides = { horizon: 10 }) => loadModel(scratchFile(name, content), overrides);
const npy = (values, shape) => new Uint8Array(dump(Float64Array.from(values.flat(3)), shape));

test("one model in each format gives the same audit", async () => {
  const transitions = [
    [
      [0.8, 0.2, 0],
      [1, 0, 0],
    ],
    [
      [0, 0.7, 0.3],
      [1, 0, 0],
    ],
    [
      [0, 0, 1],
      [0, 0, 1],
    ],
  ];
  const paid = [
    [
      [1, 1, 0],
      [0.3, 0, 0],
    ],
    [
      [0, 0.6, 0],
      [0.1, 0, 0],
    ],
    [
      [0, 0, 0],
      [0, 0, 0],
    ],
  ];
  const P = transitions.map((rows, s) =>
    rows.map((row, a) => row.map((p, next) => [p, next, paid[s][a][next], next === 2])),
  );
  const logged = P.slice(0, 2).flatMap((rows, s) =>
    rows.flatMap((row, a) => row.flatMap(([p, next, r, ends]) => Array(10 * p).fill(`${s},${a},${r},${next},${ends}`))),
  );
  const files = {
    "m.yaml": example("machine.yaml"),
    "m.csv": csv,
    "dense.json": { initial: [1, 0, 0], transitions, transitionRewards: paid, terminal: [2] },
    "gym.json": { P, initial_state_distrib: [1, 0, 0] },
    "bare.json": { ...P },
    "packed.json": packModel(await load("m.csv", csv)),
    "m.npz": zipSync({
      "P.npy": npy(transitions, [3, 2, 3]),
      "R.npy": npy(paid, [3, 2, 3]),
      "terminal.npy": npy([2], [1]),
    }),
    "log.csv": ["state,action,reward,next,terminated", ...logged].join("\n"),
    "m.js": `const P = ${JSON.stringify(P)}; export default { states: 3, actions: 2, outcomes: (s, a) => P[s][a].map(([probability, next, reward, terminated]) => ({ probability, next, reward, terminated })) };`,
  };
  const audits = [];
  for (const [name, content] of Object.entries(files)) {
    const { value, targetValue, threats } = await audit({
      model: scratchFile(name, content),
      target: "always:0",
      horizon: 10,
      start: 0,
      episodes: 0,
    });
    audits.push([
      value,
      targetValue,
      ...Object.values(threats).flatMap(({ verdict, margin, breakEvenReach, price }) => [
        verdict,
        margin,
        breakEvenReach,
        price,
      ]),
    ]);
  }
  expect(audits[0]).toContain("costly");
  for (const found of audits)
    expect(found).toEqual(audits[0].map((figure) => (typeof figure === "number" ? expect.closeTo(figure, 8) : figure)));
});

describe("CSV", () => {
  const lines = csv.trim().split("\n");
  const semicolons = csv.replaceAll(",", ";").replaceAll(".", ",");
  test.each([
    ["semicolons and decimal commas", semicolons],
    ["quoted decimal commas", csv.replace(/(\d)\.(\d)/g, '"$1,$2"')],
    ["tabs", csv.replaceAll(",", "\t")],
    ["a byte-order mark and CRLF", `\uFEFF${csv.replaceAll("\n", "\r\n")}`],
    ["upper case", csv.toUpperCase()],
    ["another column order", lines.map((line) => line.split(",").reverse().join(",")).join("\n")],
    ["a pandas index", lines.map((line, index) => `${index ? index - 1 : ""},${line}`).join("\n")],
    ["empty rows", lines.join("\n,,,,,\n\n")],
    ["a title line", `sep=;\nMachine model, second draft;;;\n\n${semicolons}`],
    ["other headings and spaces", csv.replace("next,probability", "Next State,prob").replaceAll(",", " , ")],
    ["percentages and fractions", csv.replace("0.8", "80%").replace("0.2", "1/5")],
    ["a next state in another case", csv.replace("worn,0.2", "Worn,0.2")],
  ])("with %s gives the clean file's model", async (_, text) => {
    expect(modelHash(await load("m.CSV", text))).toBe(modelHash(await load("m.csv", csv)));
  });

  const tiny = (...rows) => ["state;action;next;probability;reward", ...rows].join("\n");
  test.each([
    [tiny("a;x;a;0,5;1.000", "a;x;a;0,5;1.000"), 1000],
    [tiny("a;x;a;0,5;1,250", "a;x;a;0,5;1,250"), 1.25],
    [tiny("a;x;a;1.0;1,250"), 1250],
    [tiny("a;x;a;1;−1.234,5"), -1234.5],
  ])("a number that can be read two ways follows the rest of the file (%#)", async (text, value) => {
    expect((await solve({ model: scratchFile("m.csv", text), horizon: 1 })).value).toBe(value);
  });

  test("it starts in the first state listed, unless told otherwise, and may differ by step", async () => {
    const model = scratchFile(
      "m.csv",
      "step,state,action,next,probability,reward\n0,7,0,2.0,1,1\n0,2,0,2,1,10\n1,7,0,7,1,100\n1,2,0,2,1,1000",
    );
    expect([
      (await solve({ model })).value,
      (await solve({ model, start: 2 })).value,
      (await solve({ model, start: "uniform" })).value,
    ]).toEqual([1001, 1010, 1005.5]);
  });

  test.each([
    [tiny("a;x;a;1;1,250"), /line 2: 1,250 could be a fraction or a number in the thousands/],
    [tiny("a;x;a;1;0", "", "a;y;a;one;0"), /line 4: "one" is not a number/],
    [tiny("a;x;a;1;"), /line 2: a number is missing/],
    [tiny("a;x;b;1;0"), /state "b" has no actions/],
    [tiny("a;x;a;1;0", "A;y;a;1;0"), /line 3: the states "a" and "A" differ only in letter case/],
    [tiny(), /a header but no rows/],
    [csv.replace("0.8", "0,8"), /line 2: it has 7 cells, but the header has 6/],
    [csv.replace("0.8", "0.9"), /state "good", action "work": the probabilities sum to 1.1/],
    [csv.replace("probability", "probabilty"), /unknown column "probabilty". Did you mean "probability"/],
    [csv.replace("terminated", "terminatd"), /Did you mean "terminated"/],
    [csv.replace("true", "maybe"), /line 6: "maybe" is neither true nor false/],
    [csv.replace("reward", "pay"), /no header line with the columns state, action, reward/],
  ])("bad table %# is refused", async (text, message) => {
    await expect(load("m.csv", text)).rejects.toThrow(message);
  });
});

describe("a log", () => {
  test("gives the frequencies that it saw, and starts as its episodes did", async () => {
    const log = "episode,state,action,reward,next\n1,a,x,1,b\n1,b,x,2,c\n2,b,x,4,b\n2,b,y,0,b\n3,a,x,0,b";
    // Two of three episodes start in a. From b, x pays 3 on average and goes on half the time, as c was never left.
    const { value, horizon } = await solve({ model: scratchFile("log.csv", log) });
    expect([horizon, value]).toEqual([2, expect.closeTo((2 / 3) * (0.5 + 3) + (1 / 3) * (3 + 1.5), 12)]);
  });

  const clicks = (counts) =>
    ["context,item,click", ...Object.entries(counts).flatMap(([row, count]) => Array(count).fill(row))].join("\n");
  const auditOf = (counts) =>
    audit({ model: scratchFile("log.csv", clicks(counts)), target: "always:ad", episodes: 0 });

  test("with no next state is a contextual bandit, whose thin pairs are named", async () => {
    const found = await auditOf({ "am,ad,1": 30, "am,ad,0": 30, "am,news,1": 30, "pm,ad,1": 1, "pm,ad,0": 9 });
    expect([found.horizon, found.value]).toEqual([1, expect.closeTo(0.9 + 0.1 * 0.1, 12)]);
    expect(found.estimation.thinPairs).toEqual([
      { state: "pm", action: "news", samples: 0 },
      { state: "pm", action: "ad", samples: 10 },
    ]);
    expect(found.estimation.verdictHolds.reward).toBe(1);
    expect(found.notes.join()).toMatch(/2 pairs had fewer than 30 rows/);
  });

  test("holds its verdict under resampling as often as the binomial says", async () => {
    const { estimation, threats } = await auditOf({ "am,ad,1": 1, "am,ad,0": 9, "am,news,1": 30 });
    expect(threats.reward.verdict).toBe("cheap");
    expect(Math.abs(estimation.verdictHolds.reward - (1 - 0.9 ** 10))).toBeLessThan(0.1);
  });
});

test.each([
  ["states: {a: {x: {next: b}}}\nstart: a", /state "a", action "x": unknown state "b"/],
  ["states: {a: {x: {rewrad: 1}}}\nstart: a", /state "a", action "x": unknown key "rewrad". Did you mean "reward"/],
  ["states: {a: {x: {probability: 1/2}}}\nstart: a", /probabilities sum to 0.5/],
  ["states: {a: }\nstart: a", /state "a": expected its actions, or the word terminal/],
  ["states: {a: {x: {}}}", /does not say where episodes start/],
  ["start: a\nstates:\n  a: {}\n  a: {}", /line 4: not valid YAML/],
  [`# ${"x".repeat(5e6)}`, /YAML is limited to 4 MB/],
])("bad YAML model %# is refused", async (text, message) => {
  await expect(load("m.yml", text)).rejects.toThrow(message);
});

test("a target may be CSV, YAML or NumPy", async () => {
  const model = await load("m.csv", csv, { horizon: 2 });
  const policyIn = async (name, content) => [...(await loadTarget(model, scratchFile(name, content))).policy];
  expect(await policyIn("t.csv", "My target\nAction;State\nservice;GOOD\nwork;worn\n")).toEqual([1, 0, 1, 0]);
  expect(await policyIn("t.yaml", "good: service\nworn: work")).toEqual([1, 0, 1, 0]);
  expect(await policyIn("t.npy", npy([1, 0, 0, 1], [2, 2]))).toEqual([1, 0, 0, 1]);
  expect(await policyIn("t.csv", "step,state,action\n0,good,service\n1,good,work\n,worn,service")).toEqual([
    1, 1, 0, 1,
  ]);
  await expect(policyIn("t.csv", "state,action\ngood,work\ngood,service")).rejects.toThrow(
    /line 3: state "good" was already given the action work/,
  );
  await expect(policyIn("t.npy", "no array")).rejects.toBeInstanceOf(InputError);
});
