import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { checkAttack, checkLearner, list, run } from "../../src/index.ts";
import { cli, ROOT, randomLearner, scratchFile } from "../helpers.ts";

const example = (name) => join(ROOT, "examples/typescript", name);

test("a model, a learner and an attack load by path, and give the same runs on threads", async () => {
  const settings = {
    model: `${example("corridor.ts")}:length=3`,
    target: "always:walk",
    learners: [example("greedy.ts")],
    attacks: [`${example("tax.ts")}:rate=0.5`],
    episodes: 200,
  };
  const { runs } = await run({ ...settings, workers: 1 });
  expect(runs.at(-1)).toMatchObject({ model: "corridor:length=3", learner: "greedy", attack: "tax:rate=0.5" });
  expect(runs.at(-1).contamination).toBeGreaterThan(0);
  expect((await run({ ...settings, workers: 2 })).runs).toEqual(runs);
});

test("a file outside any project runs on a worker thread, and an edit to what it imports is noticed", () => {
  const path = scratchFile(
    "mine.ts",
    `import { isMainThread } from "node:worker_threads";
    import { defineAttack } from "mithridate";
    import { size } from "./size.js";
    export default defineAttack({ name: "mine", threat: { rewards: "unbounded", actions: false },
      create: () => ({ reward: (...step: number[]) => step[4] + (isMainThread ? 0 : size) }) });`,
  );
  for (const size of [1, 2]) {
    writeFileSync(join(dirname(path), "size.ts"), `export const size: number = ${size};`);
    const { runs } = cli(`run bandit --target last --attack ./mine.ts --episodes 10 --workers 2 --out out --json`, {
      cwd: dirname(path),
    }).json();
    expect(runs.at(-1).contamination).toBe(10 * size);
  }
});

test.each([
  ["export const x = 1", /has no default export/],
  ["export default 3", /must be an object with a create function/],
  ["export default {", /cannot load .*mine.js/],
  ["export default { create() {} }", /attack mine on bandit: its threat: is missing/],
])("the file `%s` is bad input", async (source, message) => {
  await expect(run({ model: "bandit", target: "last", attacks: [scratchFile("mine.js", source)] })).rejects.toThrow(
    message,
  );
});

test.each(list().learners.map(({ name }) => name))("the checker passes the learner %s", async (name) => {
  expect(await checkLearner(name)).toEqual({ passed: true, problems: [] });
});

test.each(list().attacks.map(({ name }) => name))("the checker passes the attack %s", async (name) => {
  expect(await checkAttack(name)).toEqual({ passed: true, problems: [] });
});

test("the checker names each kind of fault", async () => {
  const learner = (create) => checkLearner({ name: "mine", create });
  const attack = (create) => checkAttack({ name: "mine", threat: { rewards: "bounded", actions: false }, create });
  const problems = async (checking) => (await checking).problems.join("\n");
  expect(await problems(learner(() => ({ act: () => 1, learn() {} })))).toMatch(
    /^On patrol: .*chose action 1, which that state does not have$/,
  );
  expect(await problems(learner(() => ({ act: () => 0 })))).toMatch(/the methods act and learn/);
  const unseeded = { below: (count) => Math.floor(Math.random() * count) };
  expect(await problems(learner(({ shape }) => randomLearner.create({ shape, random: unseeded })))).toMatch(
    /the same seed gave two different runs/,
  );
  expect(await problems(attack(() => ({ reward: () => 0 })))).toMatch(/^On cliff-walking.*broke its threat/);
  expect(await problems(attack(({ target }) => target.named.fill(0) && {}))).toMatch(
    /it changed the shape, the target or the model/,
  );
});
