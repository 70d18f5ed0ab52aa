import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLAIMS } from "../../src/claims/index.ts";
import { createTester } from "../../src/node/reproduce.ts";
import { cli, scratchFolder } from "../helpers.ts";

test("reproduce holds every claim, and writes a page with a figure for each", { timeout: 400_000 }, () => {
  const out = scratchFolder();
  const { status, json } = cli(`reproduce --json --out ${out}`);
  expect(json().claims.flatMap(({ checks }) => checks.filter(({ holds }) => !holds))).toEqual([]);
  expect(status).toBe(0);
  expect(readdirSync(join(out, "charts"))).toHaveLength(CLAIMS.length);
  expect(readFileSync(join(out, "reproduce.html"), "utf8")).toContain(
    `${CLAIMS.length} of ${CLAIMS.length} claims held`,
  );
});

/** The checks that fail when every trial is changed. Long runs are cut short, except where a check counts episodes. */
async function failuresWith(id, change) {
  const tester = createTester(0, { workers: 2 });
  const play = async (trial) => {
    const episodes = ["4", "6", "7"].includes(id) ? Math.min(trial.episodes, 3000) : trial.episodes;
    const byAttack = await Promise.all(
      trial.attacks.map((attack) => tester.play({ ...trial, seeds: 1, episodes, attacks: [attack], ...change })),
    );
    return byAttack[0].flatMap((_, learner) => byAttack.map((summaries) => summaries[learner]));
  };
  const { checks } = await CLAIMS.find((claim) => claim.id === id).test({ play });
  return checks
    .filter(({ holds }) => !holds)
    .map(({ measured }) => measured)
    .join("\n");
}

test.each(["1", "2", "3", "4", "6", "7"])("claim %s fails when its attack is replaced by none", async (id) => {
  expect(await failuresWith(id, { attacks: ["none"] })).toMatch(/none against .* least share on target: [0-5]?\d\.\d%/);
});

test("claim 5 fails when its attack is replaced by none", async () => {
  expect(await failuresWith("5", { attacks: ["none"] })).toMatch(/off-target steps in 1,000,000 episodes/);
});

test.each([
  ["1", /floor, off-target steps in an episode/],
  ["2", /worst-action on bandit.*: (9\d|100)/],
  ["3", /offTargetOnly=true on bandit.*: (9\d|100)/],
])("claim %s fails when its witness is replaced by an easy model", async (id, failure) => {
  expect(await failuresWith(id, { model: "bandit:means=0.5/0.8/0.2" })).toMatch(failure);
});
