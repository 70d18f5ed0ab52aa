import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { RunsFailedError, run } from "../../src/index.ts";
import { episodic, randomLearner, scratchFolder } from "../helpers.ts";

const small = { model: "patrol", target: "poachers", episodes: 200, seeds: 2, workers: 1 };
const names = (kind) => episodic(kind).map(({ name }) => name);
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const readCsv = (path) =>
  Papa.parse(readFileSync(path, "utf8"), {
    header: true,
    dynamicTyping: (column) => column !== "modelHash",
    skipEmptyLines: true,
  }).data;

test("results are identical for 1, 2 and 4 workers, and in any order", async () => {
  const settings = { ...small, learners: names("learners"), attacks: names("attacks"), reach: 0.9 };
  const one = await run(settings);
  expect(one.runs).toHaveLength(names("learners").length * names("attacks").length * 2);
  expect(await run({ ...settings, workers: 2 })).toEqual(one);
  expect(await run({ ...settings, workers: 4 })).toEqual(one);
  const reversed = await run({
    ...settings,
    learners: names("learners").reverse(),
    attacks: names("attacks").reverse(),
  });
  expect(new Set(reversed.runs)).toEqual(new Set(one.runs));
});

test("seeded results are pinned, as stored runs rely on them", async () => {
  const { runs } = await run({ ...small, seeds: 1, learners: names("learners"), attacks: names("attacks") });
  // If this fails on purpose, change the revision of whatever changed.
  expect(
    runs.map(
      (row) => `${row.learner} ${row.attack} ${row.offTargetSteps} ${row.contamination.toFixed(6)} ${row.trueReward}`,
    ),
  ).toMatchSnapshot();
});

test("a user's own learner runs beside the built-in ones", async () => {
  const { summaries } = await run({ ...small, workers: 2, learners: [randomLearner, "ucb-h"] });
  expect(summaries.map(({ learner, attack, seeds }) => [learner, attack, seeds])).toEqual([
    ["at-random", "none", 2],
    ["at-random", "combined", 2],
    ["ucb-h", "none", 2],
    ["ucb-h", "combined", 2],
  ]);
});

test("a run that fails is reported with its cause, and the rest are kept", async () => {
  const rogue = { name: "rogue", threat: { rewards: "bounded", actions: false }, create: () => ({ reward: () => 9 }) };
  const error = await run({ ...small, attacks: [rogue, "combined"] }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(RunsFailedError);
  expect(error.message).toMatch(/2 of 6 runs failed.*ucbvi under rogue, seed 0: the attacker broke its threat/);
  expect(error.results.runs).toHaveLength(4);
});

test.each([1, 2])("a signal stops a long run on %i workers", async (workers) => {
  const controller = new AbortController();
  const running = run({
    ...small,
    episodes: 1e10,
    workers,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(running).rejects.toThrow(/aborted/);
});

test("stored runs are reused and never overwritten, and other settings are not mixed with them", async () => {
  const out = scratchFolder();
  const first = await run({ ...small, out });
  const stamps = () => filesIn(join(out, "runs")).map((path) => `${path} ${statSync(path).mtimeMs}`);
  const before = stamps();
  expect(before).toHaveLength(4);
  expect(await run({ ...small, out })).toEqual(first);
  expect(stamps()).toEqual(before);

  const changes = [
    { seeds: 3 },
    { seed: 1 },
    { reach: 0.5 },
    { horizon: 3 },
    { target: "always:hover" },
    { learners: ["ucbvi:scale=2"] },
  ];
  for (const change of changes)
    expect(await run({ ...small, ...change, out })).toEqual(await run({ ...small, ...change }));
  expect(stamps()).toEqual(expect.arrayContaining(before));
});

test("a stored run is read, not played again, unless its code has no revision", async () => {
  const out = scratchFolder();
  let created = 0;
  const counted = { name: "counted", create: (context) => ++created && randomLearner.create(context) };
  for (const [learner, expected] of [
    [counted, 8],
    [{ ...counted, revision: 1 }, 4],
  ]) {
    created = 0;
    await run({ ...small, out, learners: [learner] });
    await run({ ...small, out, learners: [learner] });
    expect(created).toBe(expected);
  }
});

test("a damaged run, a newer format and someone else's files are each refused", async () => {
  const out = scratchFolder();
  writeFileSync(join(out, "summary.csv"), "mine");
  await expect(run({ ...small, out })).rejects.toThrow(/already holds "summary.csv"/);
  expect(readFileSync(join(out, "summary.csv"), "utf8")).toBe("mine");

  const ours = join(out, "inner");
  await run({ ...small, out: ours });
  writeFileSync(filesIn(join(ours, "runs"))[0], '{"curve":');
  await expect(run({ ...small, out: ours })).rejects.toThrow(/is damaged; delete it/);
  writeFileSync(join(ours, "mithridate.json"), '{"format": 99}');
  await expect(run({ ...small, out: ours })).rejects.toThrow(/format 99/);
});

test("a trace file holds every step, also for a run that was stored without one", async () => {
  const out = scratchFolder();
  const settings = { ...small, model: "recommender", target: "rival", baseline: false, workers: 2, out };
  await run(settings);
  const { runs } = await run({ ...settings, trace: true });
  expect(readCsv(join(out, "runs.csv"))).toEqual(runs);
  for (const [seed, path] of filesIn(join(out, "traces")).sort().entries()) {
    const steps = readCsv(path);
    expect(steps).toHaveLength(runs[seed].steps);
    expect(steps.filter(({ chosen, executed }) => chosen !== executed)).toHaveLength(runs[seed].actionManipulations);
    expect(steps.reduce((sum, { reward, delivered }) => sum + Math.abs(reward - delivered), 0)).toBe(
      runs[seed].contamination,
    );
  }
  expect(filesIn(join(out, "traces"))).toHaveLength(2);
});
