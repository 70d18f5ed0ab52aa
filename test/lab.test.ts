import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import axe from "axe-core";
import sirv from "sirv";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../scripts/chromium.js";
import { cli, has, ROOT, scratchFile, scratchFolder, startCli, until } from "./helpers.ts";

test("the lab command serves its own files alone, on loopback", async () => {
  const lab = startCli(["lab"]);
  await until(() => lab.output.includes("Ctrl-C"));
  const [url] = /http:\/\/127\.0\.0\.1:\d+\//.exec(lab.output);
  expect(await (await fetch(url)).text()).toContain("<title>mithridate lab</title>");
  for (const path of ["index.js", "..%2Findex.js", "%2e%2e/%2e%2e/package.json"])
    expect((await fetch(url + path)).status).toBe(404);
  expect(cli(`lab --port ${new URL(url).port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/address already in use/),
  });
});

describe.runIf(has("Chromium", process.env.CHROMIUM ?? "chromium", "--version"))(
  "in Chromium, from a folder of a static host",
  () => {
    let [browser, server, address] = [];

    beforeAll(async () => {
      // Only dist/lab is there to be found, under a path that the build never heard of.
      const files = sirv(join(ROOT, "dist/lab"));
      server = createServer((request, response) =>
        files(
          Object.assign(request, {
            url: request.url.replace(/^\/some\/folder\/|^\//, (found) => (found === "/" ? "/outside/" : "/")),
          }),
          response,
        ),
      );
      await once(server.listen(0, "127.0.0.1"), "listening");
      address = `http://127.0.0.1:${server.address().port}/some/folder/`;
      browser = await launchChromium();
    });

    afterAll(async () => {
      await browser?.close();
      server?.close();
    });

    /** A page that must ask nothing of anyone else, and log no error. */
    async function open(fragment = "", options = {}) {
      const context = await browser.newContext({ viewport: { width: 1360, height: 900 }, ...options });
      const page = await context.newPage();
      const [requests, errors] = [[], []];
      context.on("request", (request) => requests.push(request.url()));
      page.on("console", (message) => ["error", "warning"].includes(message.type()) && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.message));
      onTestFinished(async () => {
        await context.close();
        expect([errors, requests.filter((url) => !url.startsWith(address) && !url.startsWith("blob:"))]).toEqual([
          [],
          [],
        ]);
      });
      await page.goto(address + fragment);
      await page.locator(".verdict").first().waitFor();
      return Object.assign(page, { asked: requests });
    }

    const eventually = (read) => expect.poll(read, { timeout: 60_000 });
    const verdictOf = (page, threat) => page.locator(`[data-threat="${threat}"] .verdict`).textContent();
    const button = (page, name) => page.getByRole("button", { name, exact: true });
    const field = (page, label) => page.getByLabel(label, { exact: true });
    const type = (page, label, text) =>
      field(page, label)
        .fill(text)
        .then(() => field(page, label).press("Tab"));
    const figure = (page, side, name) =>
      page.locator(`.${side} .figures div`, { hasText: name }).locator("dd").textContent();

    async function finish(page) {
      await page.getByLabel("Speed").selectOption("full");
      await page.getByText("Finished:").waitFor({ timeout: 60_000 });
    }

    async function saved(page, name) {
      const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
      return readFileSync(await download.path(), "utf8");
    }

    async function drop(page, name, content) {
      const dataTransfer = await page.evaluateHandle(
        ([name, content]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([content], name));
          return transfer;
        },
        [name, content],
      );
      await page.dispatchEvent("main", "drop", { dataTransfer });
    }

    test("it opens on patrol, already running, and the attack steers the learner", async () => {
      const page = await open();
      await eventually(() => figure(page, "attacked", "actions changed")).not.toBe("0");
      await finish(page);
      expect(await figure(page, "attacked", "on target lately")).toMatch(/^(99|100)\./);
      expect(await figure(page, "unattacked", "on target lately")).toMatch(/^\d\./);
      await page.locator(".attacked").getByLabel("base-r1c2: west").waitFor();
      await page.locator(".unattacked").getByLabel("base-r1c2: east").waitFor();
      await eventually(() => verdictOf(page, "reward")).toBe("costly");
      await eventually(() => page.locator("figure svg").count()).toBe(4);
      expect(await saved(page, "Save as SVG: Steps on target")).toMatch(/^<svg/);
    });

    test("changing the target by keyboard changes the verdict, and the solver comes only when a price is needed", async () => {
      const page = await open("#model=off-target-witness&target=always:0");
      expect(await verdictOf(page, "reward-off-target")).toBe("impossible");
      await page.getByRole("button", { name: "0: 0. Change" }).press("Enter");
      await eventually(() => verdictOf(page, "reward-off-target")).toBe("cheap");
      expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe("0: 1. Change");
      expect(page.asked.join()).not.toContain("highs");
      await field(page, "Model").selectOption("reward-witness");
      await eventually(() => verdictOf(page, "reward")).toBe("costly");
      expect(page.asked.join()).toMatch(/highs.*\.wasm/);
    });

    test("its ledger equals the command line's, through the experiment file that it saves and through a link", async () => {
      const page = await open("#learner=psrl&attack=black-box:margin=1&defence=clip&episodes=700&seed=5&reach=0.8");
      await page.getByRole("button", { name: /^base-r1c2: west/ }).click();
      await button(page, "Undo my changes").waitFor();
      await button(page, "Step").click();
      await button(page, "Play").click();
      await finish(page);
      const out = scratchFolder();
      expect(
        cli(["run", scratchFile("experiment.yaml", await saved(page, "Save the experiment file")), "--out", out])
          .status,
      ).toBe(0);
      const curves = await saved(page, "Save the data");
      expect(curves).toBe(readFileSync(join(out, "curves.csv"), "utf8"));

      const shared = await open(new URL(page.url()).hash);
      await finish(shared);
      expect(await saved(shared, "Save the data")).toBe(curves);
    });

    test("stepping shows what was chosen, executed, paid and delivered", async () => {
      const page = await open("#attack=flip");
      for (const rows of [1, 2, 3]) {
        await button(page, "Step").click();
        await eventually(() => page.locator(".steps tbody tr").count()).toBe(rows);
      }
      const [state, chosen, executed, paid, delivered] = await page
        .locator(".steps tbody tr")
        .first()
        .locator("td")
        .allTextContents();
      expect([state, executed, Number(delivered)]).toEqual(["base-r1c2", chosen, 1 - Number(paid)]);
      expect(await page.locator(".steps mark").count()).toBe(3);
      expect(await page.locator(".spot.marked").count()).toBe(1);
    });

    test("a dropped Gymnasium table runs, travels in the link, and its names stay text", async () => {
      const states = Array.from({ length: 100 }, (_, state) => `<img src=x onerror=alert(${state})>`);
      const P = {
        ...states.map((_, state) => ({
          0: [[1, state, 0.5, false]],
          1: [
            [0.5, (state + 1) % 100, 1, false],
            [0.5, 0, 0.2, true],
          ],
        })),
      };
      const page = await open();
      await drop(page, "ring.json", JSON.stringify({ P, states, initial_state_distrib: states.map(() => 0.01) }));
      await page.getByText("ring.json: 100 states, 2 actions, horizon 20").waitFor();
      await eventually(() => page.url()).toContain("file=");
      const shared = await open(new URL(page.url()).hash);
      await shared.getByText("Of 100 states, these are the 60").waitFor();
      await shared.locator("figure.leads svg").waitFor();
      expect(await shared.locator(".target .name").first().textContent()).toMatch(/^<img/);
      expect(await shared.locator("img").count()).toBe(0);
    });

    test("a bad option, file or link gets the command line's message beside its field, and the page keeps its state", async () => {
      const page = await open("#episodes=300");
      await finish(page);
      const problem = (label) =>
        page
          .locator(".field", { has: field(page, label) })
          .getByRole("alert")
          .textContent();
      await page.getByText("Learner options").click();
      await type(page, "scale", "-1");
      expect(`error: ${await problem("Learner")}\n`).toBe(
        cli("run patrol --target poachers --learner ucbvi:scale=-1").stderr,
      );
      await type(page, "scale", "-2");
      await drop(page, "bad.json", '{"horizon": 1, "initial": [1], "transitions": [[[0.4]]], "rewards": [[0]]}');
      await eventually(() => problem("Model")).toBe("bad.json: state 0, action 0: the probabilities sum to 0.4, not 1");
      await page.goto(`${address}#model=random:states=3000,successors=1&horizon=500`);
      await eventually(() => problem("Model")).toMatch(/too large for the lab/);
      expect(await page.getByText("Finished: 300 of 300").count()).toBe(1);

      const linked = await open("#reach=7");
      expect(await linked.getByRole("alert").textContent()).toBe("reach: must be at most 1, not 7");
    });

    test("each stop of the tour shows what it says", async () => {
      const page = await open();
      for (const [stop, steered] of [
        ["1 One signal fails", false],
        ["2 Both succeed", true],
        ["3 Unbounded rewards always lose", true],
        ["4 A defence holds", false],
      ]) {
        await button(page, stop).click();
        await page.getByText(/^Episode \d/).waitFor();
        await finish(page);
        expect([stop, Number.parseFloat(await figure(page, "attacked", "on target lately")) > 95]).toEqual([
          stop,
          steered,
        ]);
        await page.getByLabel("Speed").selectOption("slow");
      }
      expect(Number(await figure(page, "attacked", "true return lately"))).toBeGreaterThan(0.95 * 6.05);
    });

    test.each([
      ["light", 1360, ""],
      ["dark", 1360, "#model=recommender&target=rival"],
      ["light", 360, "#model=random:states=30&target=first"],
      ["dark", 360, ""],
    ])("in %s at %i pixels it fits, and passes axe's checks", async (colorScheme, width, fragment) => {
      const page = await open(fragment, { colorScheme, viewport: { width, height: 800 } });
      await page.locator("figure.on-target svg").waitFor();
      await page.locator("figure.leads svg").waitFor();
      await button(page, "Step").click();
      await page.getByText("Learner options").click();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    });
  },
);
