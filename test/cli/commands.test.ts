import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, ROOT, scratchFolder } from "../helpers.ts";

test("run --json prints the contract's keys in a fixed order, and writes nothing", () => {
  const cwd = scratchFolder();
  const { json, status } = cli(
    "run reward-witness --target always:0 --learner ucb-h:confidence=2,bonus=simple --attack black-box:margin=0.5 --episodes 1e2 --seeds 2 --json",
    { cwd },
  );
  expect(status).toBe(0);
  const { runs } = json();
  expect(runs.map(({ learner, attack, seed }) => `${learner} ${attack} ${seed}`)).toEqual(
    ["none 0", "none 1", "black-box:margin=0.5 0", "black-box:margin=0.5 1"].map(
      (rest) => `ucb-h:bonus=simple,confidence=2 ${rest}`,
    ),
  );
  expect(runs[2]).toMatchObject({ episodes: 100, steps: 200, actionManipulations: 0 });
  for (const key of ["offTargetSteps", "contamination", "rewardManipulations", "regret"])
    expect(runs[2][key]).toBeGreaterThan(0);
  expect(readdirSync(cwd)).toEqual([]);
});

test("run prints each attack beside the baseline, with intervals", () => {
  const { stdout } = cli("run patrol --target poachers --episodes 500");
  expect(stdout).toMatch(/reward range \[0, 1\]/);
  expect(stdout).toMatch(/ucbvi +none +[\d.]+% ± [\d.]+ .*\nucbvi +combined +[\d.]+% ±/);
  expect(cli("run patrol --target poachers --episodes 5 --no-baseline").stdout).not.toContain("none");
});

test("solve takes a horizon and a reward range", () => {
  const solution = cli("solve reward-witness --target always:0 --horizon 1 --reward-range -1,2 --json").json();
  expect(solution).toMatchObject({ value: 0.6, targetValue: 0.2, rewardRange: [-1, 2] });
});

test("list shows everything, or one thing", () => {
  expect(Object.keys(cli("list --json").json())).toEqual(expect.arrayContaining(["models", "learners", "attacks"]));
  const { stdout } = cli("list floor");
  expect(stdout).toMatch(/floor:.*\n.*Changes bounded rewards. Knows the model.\n +offTargetOnly=false/);
  expect(stdout).not.toContain("ucbvi");
});

test("the version is the package's", () => {
  expect(cli("--version").stdout.trim()).toBe(JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version);
});

test.each([
  ["run patorl --target poachers", /Did you mean "patrol"/],
  ["run patrol", /give a target.*poachers/],
  ["run patrol --target poachers --attack combnied", /Did you mean "combined"/],
  ["run patrol --target poachers --episode 5", /Did you mean --episodes/],
  ["run patrol --target poachers --episodes 1.5", /episodes: must be a whole number, not 1.5/],
  ["run patrol --target poachers --seeds many", /must be a number/],
  ["run patrol --target poachers --workers 0", /workers: must be at least 1/],
  ["run patrol --target poachers --reach 57", /reach: must be at most 1/],
  ["run patrol --target poachers --trace", /give --out/],
  ["run patrol --target poachers --horizon 1e9", /would not fit in memory/],
  ["run random:states=1e6 --target always:0", /would not fit in memory/],
  [
    "run random:noise=gaussian --target always:0 --attack combined",
    /attack combined on random:noise=gaussian: .*Gaussian rewards have no bounds/,
  ],
  ["solve frozen-lake:map=SFF/FG", /map row 1 has 2 squares/],
  ["solve cliff-walking --reward-range 0,1", /state "r0c0", action "up": the reward -1 is outside/],
  ["solve nowhere.json", /cannot read nowhere.json: no such file/],
  ["list ucb-j", /Did you mean "ucb-h"/],
  ["slove patrol", /Did you mean solve/],
])("`%s` exits with 2 and a message", (command, message) => {
  const { status, stdout, stderr } = cli(command);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n +at /);
});
