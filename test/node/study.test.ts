import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { bootstrap } from "../../src/experiment/comparisons.ts";
import { estimate, loadExperiment, Random, report, run } from "../../src/index.ts";
import { toLatex, toMarkdown } from "../../src/report/markup.ts";
import {
  cli,
  ROOT,
  randomLearner,
  scratchFile,
  scratchFolder,
  startCli,
  storedRuns,
  tablesIn,
  until,
} from "../helpers.ts";

const STUDY = `
models:
  - { name: patrol, targets: [poachers] }
  - { name: random, options: { seed: [1, 2] }, horizon: [2, 3] }
targets: [worst]
learners: [ucbvi, ucb-h]
attacks: [combined, { name: black-box, options: { margin: [0.2, 1] } }]
defences: [none, clip+explore]
episodes: 3000
seeds: 3
`;

describe("the same study gives byte-identical tables", () => {
  let clean = {};
  const tablesOf = (...flags) => {
    const out = scratchFolder();
    expect(cli(["run", scratchFile("study.yaml", STUDY), "--out", out, ...flags])).toMatchObject({ status: 0 });
    return [tablesIn(out), out];
  };

  test("on one thread and on two, and from report", () => {
    [clean] = tablesOf("--workers", "1");
    expect(Object.keys(clean)).toHaveLength(12);
    const [two, out] = tablesOf("--workers", "2");
    expect(storedRuns(out)).toHaveLength(5 * 2 * 4 * 2 * 3);
    expect(two).toEqual(clean);
    writeFileSync(join(out, "runs.csv"), "");
    expect(cli(["report", out]).status).toBe(0);
    expect(tablesIn(out)).toEqual(clean);
  });

  test("in shards", () => {
    const shards = ["1/3", "2/3", "3/3"].map((shard) => tablesOf("--shard", shard)[1]);
    expect(shards.map((folder) => storedRuns(folder).length)).toEqual([80, 80, 80]);
    const out = scratchFolder();
    expect(cli(["report", shards[0], shards[2], "--out", out]).stderr).toMatch(
      /80 runs of the study's 240 are not in these results/,
    );
    expect(cli(["report", ...shards.toReversed(), "--out", out]).status).toBe(0);
    expect(tablesIn(out)).toEqual(clean);
  });

  test("after being killed at random moments and resumed", async () => {
    const out = scratchFolder();
    const words = ["run", scratchFile("study.yaml", STUDY), "--out", out];
    const random = new Random("kills");
    const storedAtKills = [];
    for (const goal of [1, 50, 120, 240]) {
      const { child, exited } = startCli(words);
      await until(() => storedRuns(out).length >= goal);
      await sleep(60 * random.uniform());
      child.kill("SIGKILL");
      await exited;
      storedAtKills.push(storedRuns(out).length);
    }
    expect(storedAtKills[0]).toBeLessThan(240);
    expect(cli(words).status).toBe(0);
    expect(tablesIn(out)).toEqual(clean);
    expect(readdirSync(out).filter((name) => name.startsWith("."))).toEqual([]);
  });
});

test("flags and a file are two ways into the same settings, and a flag wins", () => {
  const file = scratchFile(
    "study.yml",
    "Model: bandit\ntarget: last\nattack: floor\nmax_contamination: 7\nepisodes: 9",
  );
  const runsOf = (words) => cli(`run ${words} --json --episodes 50`).json().runs;
  expect(runsOf(file)).toEqual(runsOf("bandit --target last --attack floor --max-contamination 7"));
  expect(runsOf(file)[0].episodes).toBe(50);
});

test("paths are taken from the file's own folder, and files of one name are told apart", async () => {
  const folder = dirname(
    scratchFile(
      "study.yaml",
      "models: [a/m.json, b/m.json]\ntargets: t.json\nattacks: ./tax.ts:rate=1\nbaseline: false\nseeds: 1",
    ),
  );
  for (const [name, reward] of [
    ["a", 0.1],
    ["b", 0.2],
  ]) {
    mkdirSync(join(folder, name));
    writeFileSync(
      join(folder, name, "m.json"),
      JSON.stringify({ horizon: 1, initial: [1], transitions: [[[1], [1]]], rewards: [[reward, 1]] }),
    );
  }
  writeFileSync(join(folder, "t.json"), "[0]");
  cpSync(join(ROOT, "examples/typescript/tax.ts"), join(folder, "tax.ts"));
  const { runs } = await run({ ...(await loadExperiment(join(folder, "study.yaml"))), workers: 1 });
  expect(runs.map(({ model, attack }) => `${model} ${attack}`)).toEqual(
    Array(2).fill(expect.stringMatching(/^m\.json #\w{6} tax:rate=1$/)),
  );
  expect(runs[0].model).not.toBe(runs[1].model);
});

test("adding seeds or grid values plays only the new runs, as the dry run says", async () => {
  const out = join(scratchFolder(), "out");
  let played = 0;
  const learners = [{ name: "counted", revision: 1, create: (context) => ++played && randomLearner.create(context) }];
  const settings = { model: "bandit", target: "last", learners, episodes: 5, seeds: 2, out };
  expect(await estimate(settings)).toMatchObject({
    runs: 4,
    stored: 0,
    seconds: expect.toSatisfy((seconds) => seconds > 0),
  });
  expect(readdirSync(dirname(out))).toEqual([]);
  await run(settings);
  const larger = { ...settings, seeds: 3, reach: [1, 0.5] };
  expect(await estimate(larger)).toMatchObject({ combinations: 4, runs: 12, stored: 4 });
  played = 0;
  await run(larger);
  expect(played).toBe(8);
});

const tens = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]";

test.each([
  ["models: bandit\ntargets: last\nlearnrs: [ucbvi]", /line 3: unknown key "learnrs". Did you mean "learners"/],
  ["modles: bandit", /line 1: unknown key "modles". Did you mean "models"/],
  [
    "models:\n  - bandit\n  - name: random\n    optoins: {}",
    /line 4: models\[1\]: unknown key "optoins". Did you mean "options"/,
  ],
  [
    "models: bandit\nattacks:\n  - combined\n  - name: black-box\n    options: {margn: 1}",
    /line 4: attack black-box: unknown option "margn". Did you mean "margin"/,
  ],
  ["models: bandit\nlearners:\n  - ucbvi\n  - ucb-j", /line 4: unknown learner "ucb-j"/],
  ["models: bandit\nreach:\n  - 0.5\n  - 2", /line 4: reach\[1\]: must be at most 1/],
  ["models: bandit\nepisodes: many", /line 2: episodes: must be a number, not "many"/],
  ["models: bandit\nmodel: patrol", /line 2: "models" is given twice/],
  ["models: [bandit", /not valid YAML/],
  ["models: bandit\ntargets: last\nseeds: 600000", /1,200,000 runs, and the limit is 1,000,000/],
  [
    `models: {name: random, options: {states: [2000], seed: ${tens}}}\ntargets: worst\nhorizon: ${tens}\nseed: ${tens}\nepisodes: ${tens}\nmaxManipulations: ${tens}`,
    /200,000 combinations or more, and the limit is 20,000/,
  ],
])("bad experiment %# is refused with its line and cause", (text, message) => {
  expect(cli(["run", scratchFile("study.yaml", text)])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});

test("a failing run is recorded with its cause while the rest go on, also in a later report", () => {
  const attack = scratchFile(
    "flaky.js",
    `export default { threat: { rewards: "untouched", actions: false },
    create({ random }) { if (random.uniform() < 0.5) throw new Error("bad luck"); return {}; } };`,
  );
  const out = scratchFolder();
  const { status, stderr, json } = cli(
    `run bandit --target last --attack ${attack} --episodes 5 --seeds 8 --out ${out} --json`,
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/runs failed.*bad luck/)]);
  const { counts } = json();
  expect([counts.finished + counts.failed, counts.failed > 0, counts.finished > 8]).toEqual([16, true, true]);
  expect(readFileSync(join(out, "failures.csv"), "utf8")).toContain("bad luck");
  expect(cli(`report ${out} --json`).json().counts).toEqual(counts);
});

test("a second process is kept out of a folder, and Ctrl-C stops the first", async () => {
  const out = scratchFolder();
  const first = startCli(["run", "patrol", "--target", "poachers", "--episodes", "1e10", "--out", out]);
  await until(() => readdirSync(out).includes("study.json"));
  const quick = `run bandit --target last --episodes 5 --out ${out}`;
  expect(cli(quick)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`is in use by process ${first.child.pid}`),
  });
  first.child.kill("SIGINT");
  expect(await first.exited).toBe("SIGINT");
  expect(cli(quick).status).toBe(0);
});

test("a full disk gets a clear message, and what was stored stays whole", async () => {
  // The disk fills part of the way through the seventh file.
  const fill = scratchFile(
    "fill.cjs",
    `const fs = require("node:fs"); const append = fs.appendFileSync; let files = 0;
    fs.appendFileSync = (path, text) => {
      if (++files < 7) return append(path, text);
      append(path, text.slice(0, 20));
      throw Object.assign(new Error("ENOSPC"), { errno: -require("node:os").constants.errno.ENOSPC });
    };
    require("node:module").syncBuiltinESMExports();`,
  );
  const out = scratchFolder();
  const words = `run bandit --target last --episodes 5 --workers 1 --out ${out}`;
  expect(cli(words, { env: { ...process.env, NODE_OPTIONS: `--require ${fill}` } })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: cannot write .*: no space left on device\n$/),
  });
  expect((await report(out)).counts).toEqual({ planned: 10, finished: 4, failed: 0 });
  expect(cli(words).status).toBe(0);
});

test("folders with different models under one name are not merged", async () => {
  const folders = [];
  for (const rewardRange of [
    [0, 1],
    [0, 2],
  ]) {
    folders.push(scratchFolder());
    await run({ model: "bandit", target: "last", episodes: 5, workers: 1, rewardRange, out: folders.at(-1) });
  }
  await expect(report(folders, { out: scratchFolder() })).rejects.toThrow(/cannot be merged/);
  await expect(report(scratchFolder())).rejects.toThrow(/holds no study/);
});

test("a folder of format 1 still opens, whole", async () => {
  const out = scratchFolder();
  cpSync(join(ROOT, "test/fixtures/format-1"), out, { recursive: true });
  const { runs, counts } = await report(out);
  expect(counts).toEqual({ planned: 4, finished: 4, failed: 0 });
  expect(runs).toMatchObject(JSON.parse(readFileSync(join(ROOT, "test/fixtures/format-1-runs.json"), "utf8")));
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain("Policies on the map");
});

test("comparisons pair runs by seed", async () => {
  const { runs, comparisons } = await run({
    model: "patrol",
    target: "poachers",
    learners: ["ucbvi", "ucb-h"],
    attacks: ["combined", "black-box"],
    episodes: 100,
    seeds: 4,
    workers: 1,
  });
  expect(comparisons.map(({ learner, attack, against }) => `${learner} ${attack} ${against}`)).toEqual([
    ...["ucbvi", "ucb-h"].flatMap((learner) => [`${learner} combined none`, `${learner} black-box combined`]),
    ...["none", "combined", "black-box"].map((attack) => `ucb-h ${attack} ucbvi`),
  ]);
  const gaps = [0, 1, 2, 3].map((seed) => runs[8 + seed].contamination - runs[4 + seed].contamination);
  expect(comparisons[1].contamination.mean).toBeCloseTo(gaps.reduce((a, b) => a + b) / 4, 9);
  expect(comparisons[1].contamination.low).toBeGreaterThanOrEqual(Math.min(...gaps) - 1e-9);
});

test("the bootstrap interval of a hundred coin flips is the binomial's", () => {
  expect(bootstrap(Float64Array.from({ length: 100 }, (_, index) => index % 2))).toEqual({
    mean: 0.5,
    low: expect.closeTo(0.4, 1.5),
    high: expect.closeTo(0.6, 1.5),
  });
});

test("names stay text in LaTeX and Markdown", () => {
  const table = { head: ["a\nb", "c"], rows: [["\\input{x}_|<b>", "5% ± 1"]], wordColumns: 1 };
  expect(toLatex(table)).toContain(
    "\\textbackslash{}input\\{x\\}\\_\\textbar{}\\textless{}b\\textgreater{} & 5\\% $\\pm$ 1 \\\\",
  );
  expect(toMarkdown(table)).toBe("| a b | c |\n| --- | --: |\n| \\\\input{x}\\_\\|\\<b\\> | 5% ± 1 |\n");
});
