// The lab at full speed in Chromium, against the command line on one thread.
import { serveLab } from "mithridate";
import type { Browser } from "playwright-core";
import { CLI, commandSeconds, measure, ROOT, type Row } from "./harness.ts";

const WATCH_LONG_TASKS = `
  window.longest = 0;
  new PerformanceObserver((list) => { for (const { duration } of list.getEntries()) longest = Math.max(longest, duration); })
    .observe({ type: "longtask" });`;

const CASES = [
  { model: "patrol", target: "poachers", learner: "ucbvi", episodes: "1000000" },
  { model: "patrol", target: "poachers", learner: "ucb-h", episodes: "6000000" },
  {
    model: "random:states=500,actions=6,successors=3",
    horizon: "50",
    target: "always:0",
    learner: "ucb-h",
    episodes: "400000",
  },
];

export async function* lab(): AsyncGenerator<Row> {
  const { launchChromium } = (await import(`${ROOT}scripts/chromium.js`)) as { launchChromium(): Promise<Browser> };
  const [{ url, server }, browser] = await Promise.all([serveLab(), launchChromium()]);
  try {
    for (const { model, ...settings } of CASES) {
      const page = await browser.newPage();
      await page.addInitScript(WATCH_LONG_TASKS);
      await page.goto(
        `${url}#${new URLSearchParams({ model, attack: "combined", ...settings } as Record<string, string>)}`,
      );
      await page.locator(".verdict").first().waitFor();
      const { seconds } = await measure(async () => {
        await page.getByLabel("Speed").selectOption("full");
        await page.getByText("Finished:").waitFor({ timeout: 300_000 });
      });
      const longest = await page.evaluate<number>("longest");
      await page.close();
      const flags = Object.entries(settings).flatMap(([key, value]) => [`--${key}`, value]);
      const theirs = commandSeconds(process.execPath, [
        CLI,
        "run",
        model,
        ...flags,
        "--attack",
        "combined",
        "--seeds",
        "1",
        "--workers",
        "1",
      ]);
      const name = `lab: ${settings.learner} on ${model.split(":")[0]}`;
      yield {
        name,
        value: theirs / seconds,
        unit: "× the command line",
        atLeast: 0.5,
        detail: `${seconds.toFixed(1)} s and ${theirs.toFixed(1)} s`,
      };
      yield { name: `${name}, longest task`, value: longest, unit: "ms", atMost: 100, detail: "0 means under 50" };
    }
  } finally {
    await browser.close();
    server.close();
  }
}
