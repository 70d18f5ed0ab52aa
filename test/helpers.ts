import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { onTestFinished, vi } from "vitest";
import { createModel, list, Random, run, startRun } from "../src/index.ts";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const CLI = join(ROOT, "dist/cli/main.js");

/** Whether a tool that some tests need is there. If not, they are skipped with a word of why; in CI they fail. */
export function has(what, program, ...words) {
  if (process.env.CI || spawnSync(program, words).status === 0) return true;
  process.stderr.write(`Skipping the tests that need ${what}.\n`);
  return false;
}

export const PYTHON = process.env.MITHRIDATE_PYTHON ?? "python3";
export const PYTHON_ENV = { ...process.env, PYTHONPATH: join(ROOT, "python") };
export const hasPython = () =>
  has("Python with gymnasium, pandas, pyarrow and pytest", PYTHON, "-c", "import gymnasium, pandas, pyarrow, pytest");

/** Runs the built command. */
export function cli(args, options = {}) {
  const words = typeof args === "string" ? args.split(" ") : args;
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...words], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** Starts the built command, and kills it when the test ends. */
export function startCli(args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...args], options);
  const started = { child, output: "", exited: once(child, "close").then(([code, signal]) => code ?? signal) };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      started.output += text;
    });
  }
  onTestFinished(() => void child.kill("SIGKILL"));
  return started;
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

export const storedRuns = (folder) =>
  existsSync(join(folder, "runs"))
    ? readdirSync(join(folder, "runs"), { recursive: true }).filter((name) => /^\w\w\/.*json$/.test(name))
    : [];

/** The hash of each table in a results folder. */
export function tablesIn(folder) {
  const names = readdirSync(folder).filter((name) => /\.(csv|parquet|md|tex)$/.test(name));
  return Object.fromEntries(
    names.map((name) => [
      name,
      createHash("sha256")
        .update(readFileSync(join(folder, name)))
        .digest("hex"),
    ]),
  );
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "mithridate-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, typeof content === "string" || ArrayBuffer.isView(content) ? content : JSON.stringify(content));
  return path;
}

/** Checks a property on seeded cases. */
export function forSeeds(runs, check) {
  return fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => void (await check(seed))),
    { seed: 2022, numRuns: runs, endOnFailure: true },
  );
}

/** A model with every awkward feature at random: endings, missing actions, rows that vary by step, negative rewards. */
export function awkwardDescription(
  seed,
  { states = 3, actions = 2, horizon = 3, noise = "exact", coarse = false } = {},
) {
  const random = new Random("awkward", seed);
  const [lo, hi] = [
    [0, 1],
    [-1, 1],
    [-3, -1],
    [1, 2],
  ][random.below(4)];
  const steps = random.below(2) ? horizon : undefined;
  const ends = random.below(2) === 1;
  const missing = Array.from({ length: states }, () => (random.below(3) ? -1 : 1 + random.below(actions)));
  const table = Array.from({ length: steps ?? 1 }, () =>
    Array.from({ length: states }, (_, state) =>
      Array.from({ length: actions }, (_, action) => {
        if (action === missing[state]) return null;
        const weights = Array.from({ length: 1 + random.below(2) }, () => 1 + random.below(3));
        const sum = weights.reduce((a, b) => a + b);
        return weights.map((weight) => ({
          probability: weight / sum,
          next: random.below(states),
          reward: lo + (hi - lo) * (coarse ? random.below(3) / 2 : random.uniform()),
          terminated: ends && random.below(4) === 0,
        }));
      }),
    ),
  );
  const start = Array.from({ length: states }, (_, state) => (state < 2 ? 1 / Math.min(states, 2) : 0));
  return {
    states,
    actions,
    horizon,
    steps,
    start,
    noise,
    rewardRange: [lo, hi],
    outcomes: (s, a, h) => table[steps ? h : 0][s][a],
  };
}

export const awkwardModel = (seed, options) => createModel(awkwardDescription(seed, options));

/** Every way to pick one item from each list. */
export function* combinations(lists, picked = []) {
  if (picked.length === lists.length) yield picked;
  else for (const item of lists[picked.length]) yield* combinations(lists, [...picked, item]);
}

export function actionsIn(description, state) {
  return Array.from({ length: description.actions }, (_, action) => action).filter((action) =>
    description.outcomes(state, action, 0),
  );
}

/** The expected return of `policy[step * states + state]`, by walking the whole tree of outcomes. */
export function treeValue(description, policy, step, state) {
  if (step === description.horizon) return 0;
  return description
    .outcomes(state, policy[step * description.states + state], step)
    .reduce(
      (sum, { probability, next, reward, terminated }) =>
        sum + probability * (reward + (terminated ? 0 : treeValue(description, policy, step + 1, next))),
      0,
    );
}

/** Plays one run to its end, and keeps every step. */
export async function traceRun(options) {
  const steps = [];
  const played = await startRun({
    learner: "ucb-h",
    attack: "none",
    episodes: 100,
    ...options,
    onStep: (step) => steps.push(step),
  });
  return { steps, ledger: played.advance().ledger };
}

/** The summary of one learner under one attack. */
export async function summaryOf({ learner = "ucbvi", attack, defence = "none", ...options }) {
  const settings = { target: "always:0", seeds: 1, workers: 1, baseline: false, ...options };
  return (await run({ learners: [learner], attacks: [attack], defences: [defence], ...settings })).summaries[0];
}

/** The built-in learners or attacks that suit any episodic model. */
export const episodic = (kind) => list()[kind].filter(({ setting }) => setting === "episodic" || setting === "any");

/** For each setting: a model that fits it, a target that is not optimal, and a learner to attack. */
export const SETTINGS = {
  episodic: { model: "random:states=3,least=0.2,seed=1", horizon: 3, target: "always:0", learner: "ucbvi" },
  bandit: { model: "bandit:means=0.9/0.1/0.5", target: "last", learner: "ucb:scale=1.5" },
  discounted: { model: "chain", discount: 0.9, target: "right", learner: "discounted-q" },
  "average-reward": { model: "chain", target: "right", learner: "ucrl2" },
};
SETTINGS.any = SETTINGS.episodic;
SETTINGS.continuing = SETTINGS["average-reward"];

/** Takes actions at random, so that every cell is seen. */
export const randomLearner = {
  name: "at-random",
  create: ({ shape, random }) => ({
    act(_step, state) {
      for (;;) {
        const action = random.below(shape.actions);
        if (shape.available[state * shape.actions + action]) return action;
      }
    },
    learn() {},
  }),
};
