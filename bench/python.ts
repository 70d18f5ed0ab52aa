import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { modelOfSize } from "./c-loop.ts";
import { ROOT, type Row, rate } from "./harness.ts";
import { freshRun } from "./loop.ts";

const PYTHON = process.env.MITHRIDATE_PYTHON ?? "python3";

export function* python(): Generator<Row> {
  if (spawnSync(PYTHON, ["-c", "import gymnasium"]).status !== 0) {
    console.error("Skipped: it needs Python with Gymnasium.");
    return;
  }
  const env = { ...process.env, PYTHONPATH: join(ROOT, "python") };
  const { bare, ...wrapped }: Record<string, number> = JSON.parse(
    execFileSync(PYTHON, [join(ROOT, "bench/wrapper.py")], { env, encoding: "utf8" }),
  );
  for (const [name, pace] of Object.entries(wrapped)) {
    yield {
      name: `wrapper: ${name}`,
      value: pace / bare,
      unit: "× bare Taxi",
      atLeast: 0.167,
      detail: `${rate(pace)} against ${rate(bare)} steps/s`,
    };
  }

  const [seeds, episodes] = [100, 4000];
  const settings = modelOfSize("small");
  const { seconds } = freshRun({
    ...settings,
    learners: ["ucb-h"],
    attacks: [join(ROOT, "examples/python/toll.py")],
    seeds,
    episodes,
  });
  const pace = (seeds * episodes * settings.horizon) / seconds;
  yield {
    name: "a batched Python attack over 100 seeds",
    value: pace / 1e6,
    unit: "million steps/s",
    atLeast: 1,
    detail: `${(pace / bare).toFixed(1)} × bare Taxi`,
  };
}
