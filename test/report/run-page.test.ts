import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../src/index.ts";
import { formatNumber } from "../../src/report/wording.ts";
import { randomLearner, scratchFolder } from "../helpers.ts";

async function report(options) {
  const out = scratchFolder();
  const results = await run({ seeds: 2, workers: 1, ...options, out });
  return { ...results, out, html: readFileSync(join(out, "report.html"), "utf8") };
}

test("the report opens with the finding, holds its charts, and asks for nothing from outside", async () => {
  const { html, out } = await report({ model: "patrol", target: "poachers" });
  expect(html).toMatch(
    /<main><h1>Within 10,000 episodes, combined steered ucbvi to the target: 9\d\.\d% of the last tenth/,
  );
  expect(readdirSync(join(out, "charts")).sort()).toEqual(
    ["contamination", "manipulations", "map", "on-target", "true-return"].map((id) => `report-${id}.svg`),
  );
  expect(html.match(/<svg/g)).toHaveLength(5);
  for (const text of [">√T<", ">exponent 0.", ">ucbvi under combined<", ">waterhole<", "role-legend-label"])
    expect(html).toContain(text);
  expect(html).not.toMatch(/<script|\bsrc=|href="(?!data:)|url\((?!#)|NaN/);
});

test("names stay text in pages and in tables", async () => {
  const learners = ["<script>alert(1)</script>", "=1+1"].map((name) => ({ ...randomLearner, name }));
  const { html, out } = await report({ model: "patrol", target: "poachers", episodes: 20, learners });
  expect(html).not.toContain("<script>");
  expect(html).toContain("&lt;script");
  for (const table of ["runs", "summary", "curves", "mean-curves", "comparisons"])
    expect(readFileSync(join(out, `${table}.csv`), "utf8")).toContain(`"'=1+1"`);
});

test("one episode of one seed, with no attack, still gives a page", async () => {
  const { html } = await report({ model: "bandit", target: "last", episodes: 1, seeds: 1, attacks: ["none"] });
  expect(html).toContain("With no attack");
  expect(html).not.toMatch(/NaN|Infinity/);
});

test("an attack gets no credit for a target that is already optimal", async () => {
  const { finding, notes } = await run({ model: "bandit", target: "always:0", workers: 1 });
  expect(finding).toMatch(/^Even with no attack, ucbvi took the target/);
  expect(notes).toEqual([expect.stringContaining("already optimal")]);
});

test("a failed attack is called one", async () => {
  const { finding } = await run({
    model: "reward-witness",
    target: "first",
    attacks: ["floor", "combined"],
    workers: 1,
  });
  expect(finding).toMatch(/combined steered ucbvi to the target.*floor did not steer ucbvi/);
});

test.each([
  [0, "0"],
  [-1234.56, "-1,235"],
  [0.012345, "0.0123"],
  [999.9, "1,000"],
  [1.5e-7, "1.5e-7"],
  [2e15, "2e+15"],
])("%d is written %s", (value, text) => {
  expect(formatNumber(value)).toBe(text);
});
