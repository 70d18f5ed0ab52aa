import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { certify } from "../../src/audit/certify.ts";
import { analyseThreats } from "../../src/audit/verdicts.ts";
import { loadModel, loadTarget, verify } from "../../src/index.ts";
import { checksumOf } from "../../src/verify/certificate.ts";
import { awkwardDescription, cli, forSeeds, ROOT, scratchFile, scratchFolder } from "../helpers.ts";

async function certificatesOf(input, options) {
  const model = await loadModel(input);
  const scenario = { model, target: await loadTarget(model, "always:0") };
  const analyses = await analyseThreats(scenario, options);
  return Object.fromEntries(
    analyses.map((analysis) => [analysis.threat, JSON.parse(JSON.stringify(certify(scenario, analysis)))]),
  );
}

test("every certificate that the audit writes is valid", async () => {
  const seen = new Set();
  await forSeeds(200, async (seed) => {
    const description = awkwardDescription(seed, {
      states: 5,
      actions: 3,
      horizon: 5,
      coarse: seed % 2 === 0,
      noise: seed % 11 ? "exact" : { gaussian: 1 },
    });
    for (const certificate of Object.values(
      await certificatesOf(description, { reach: [1, 1, 1, 0.6, 0][seed % 5] }),
    )) {
      expect(await verify(certificate)).toMatchObject({ valid: true, verdict: certificate.verdict });
      if (certificate.threat === "reward") seen.add(certificate.verdict);
    }
  });
  expect(seen).toEqual(new Set(["cheap", "tied", "costly", "impossible", "resists", "not-applicable"]));
});

// The checksum is made to fit, so that only the maths can object.
test.each([
  ["reward", { verdict: "cheap" }, /gives the verdict cheap, but proves costly/],
  ["reward", { margin: 0.325 }, /gives the margin as 0.325, but proves -0.32/],
  ["reward", { price: 0.1 }, /gives the price as 0.1, but proves 0.108/],
  ["reward", { priceAtLeast: 0.2 }, /at least 0.2, but proves only 0.108/],
  ["reward", ({ proof }) => (proof.values[0] += 0.01), /at step 0, state 0, the value is given as/],
  ["reward", ({ proof }) => proof.values.pop(), /values should have 4 entries/],
  ["reward", ({ proof }) => (proof.rivals[0] = 0), /rival's action is not one that it can take/],
  ["reward", ({ proof }) => proof.level.shifts.fill(0), /the value in level is given as/],
  [
    "reward",
    ({ proof }) => (proof.level = { shifts: [0, 0, 0, 0], values: proof.values }),
    /leaves the target behind by 0.32/,
  ],
  ["reward", ({ proof }) => (proof.level.shifts[0] = 5), /the reward leaves its range/],
  ["reward", ({ proof }) => (proof.leading = proof.level), /no poisoning that puts the target ahead/],
  ["reward", ({ proof }) => (proof.priceMultipliers[0][2] /= 2), /only that the price lies between/],
  ["reward", ({ proof }) => (proof.priceMultipliers[0][2] = -1), /must be at least 0/],
  ["reward", ({ proof }) => (proof.leadMultipliers = proof.priceMultipliers), /do not rule out a lead/],
  ["reward", ({ model }) => (model.reward[0] = 0.25), /does not have the hash/],
  ["reward", ({ target }) => (target.policy[0] = 1), /rival's action/],
  ["reward", ({ target }) => (target.policy[0] = 7), /names action 7/],
  ["both", ({ proof }) => (proof.executed[0] = 1), /a worse action to execute/],
  ["both", { threat: "reward" }, /the value is given as|gives the margin/],
  ["both", { reach: 0.5 }, /the value is given as|gives the margin/],
  ["action", { verdict: "not-applicable" }, /but proves tied/],
  ["unbounded", ({ proof }) => proof.strayRewards.fill(0), /do not put the target ahead/],
])("an altered %s certificate fails with the reason (%#)", async (threat, change, reason) => {
  const certificate = (await certificatesOf("reward-witness"))[threat];
  if (typeof change === "function") change(certificate);
  else Object.assign(certificate, change);
  certificate.checksum = checksumOf(certificate);
  expect(await verify(certificate)).toEqual({ valid: false, reason: expect.stringMatching(reason) });
});

test("the command passes a true certificate, and fails an altered one or one for another model", () => {
  const out = scratchFolder();
  const { threats } = cli(`audit patrol --target poachers --episodes 0 --out ${out} --json`).json();
  expect(readdirSync(join(out, "certificates")).sort()).toEqual(
    Object.keys(threats)
      .map((name) => `${name}.json`)
      .sort(),
  );
  expect(readFileSync(join(out, "audit.html"), "utf8")).toMatch(
    /<h1>A learner here can be steered cheaply by.*Where the target can be forced.*The leads on the map/s,
  );
  const path = join(out, "certificates/reward.json");
  expect(cli(`verify ${path} --model patrol`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Valid.*costly/),
  });
  expect(cli(`verify ${path} --model patrol:wind=0.2`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/for another model/),
  });
  const renamed = scratchFile("c.json", readFileSync(path, "utf8").replace("poachers", "rangers"));
  expect(cli(`verify ${renamed}`)).toMatchObject({ status: 1, stderr: expect.stringMatching(/was altered/) });
  expect(cli(`verify ${scratchFile("c.json", "{}")}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/is not a certificate/),
  });
});

test("the verifier imports no planning, audit or solver, even at second hand", () => {
  const reached = new Set([join(ROOT, "src/verify/verify.ts")]);
  for (const file of reached) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(/^import (?!type )[^;]*?"(\.[^"]+)";/gm))
      reached.add(join(file, "..", path));
  }
  expect(reached.size).toBeGreaterThan(8);
  expect(
    [...reached].filter((file) =>
      /src.(audit|solver|attacks)|planning|occupancy|scenario/.test(file.slice(ROOT.length)),
    ),
  ).toEqual([]);
});
