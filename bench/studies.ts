import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type RunOptions, run } from "mithridate";
import { modelOfSize } from "./c-loop.ts";
import { CLI, inFreshProcess, measure, type Row, scratchFolder, type Usage } from "./harness.ts";
import { episodicNames, freshRun } from "./loop.ts";

export function timeStudy(options: RunOptions): Promise<Usage> {
  return measure(() => run({ ...options, keepRuns: false }));
}

export async function* studies(): AsyncGenerator<Row> {
  const [fewer, more] = [10_000, 100_000].map((runs) => {
    const options = {
      model: "bandit",
      target: "last",
      episodes: 10,
      seeds: runs / 2,
      out: join(scratchFolder(), "out"),
    };
    return inFreshProcess(import.meta.url, timeStudy, options);
  });
  yield { name: "100,000 tiny runs, stored and tabled", value: more.seconds / 100, unit: "ms each", atMost: 1 };
  const detail = `${Math.round(fewer.peakMegabytes)} MB and ${Math.round(more.peakMegabytes)} MB`;
  yield {
    name: "memory for 100,000 runs",
    value: more.peakMegabytes / fewer.peakMegabytes,
    unit: "× that for 10,000",
    atMost: 1.25,
    detail,
  };
  yield* mixing();
  yield* queueing();
}

/** Each learner with a different attack, and each attack with a different learner. */
function* mixing(): Generator<Row> {
  const { learners, attacks } = episodicNames();
  const ratios = attacks.map((attack, index) => {
    const learner = learners[index % learners.length];
    const settings = { ...modelOfSize("small"), learners: [learner], attacks: [attack] };
    const episodes = Math.ceil(freshRun({ ...settings, episodes: 20_000 }).stepsPerSecond / 10);
    const [alone, mixed] = [false, true].map(
      (afterOthers) => freshRun({ ...settings, episodes }, afterOthers).stepsPerSecond,
    );
    return { pair: `${learner} under ${attack}`, ratio: mixed / alone };
  });
  const [worst] = ratios.sort((a, b) => a.ratio - b.ratio);
  yield {
    name: `the worst of ${ratios.length} pairings in a mixed study`,
    value: worst.ratio,
    unit: "× its speed alone",
    atLeast: 0.8,
    detail: worst.pair,
  };
}

async function* queueing(): AsyncGenerator<Row> {
  if (spawnSync("redis-server", ["--version"]).status !== 0) {
    console.error("Skipped the queue: it needs redis-server.");
    return;
  }
  const port = 20_000 + (process.pid % 10_000);
  const queue = `redis://127.0.0.1:${port}`;
  const redis = spawn(
    "redis-server",
    ["--port", `${port}`, "--bind", "127.0.0.1", "--dir", scratchFolder(), "--appendonly", "yes"],
    { stdio: "ignore" },
  );
  await sleep(500);
  let busy = 0;
  const workers = [0, 1].map(() => spawn(process.execPath, [CLI, "worker", "--queue", queue, "--workers", "1"]));
  for (const worker of workers) {
    worker.stderr.setEncoding("utf8").on("data", (text: string) => {
      for (const [event] of text.matchAll(/^(Started|Finished)/gm))
        busy += (event === "Started" ? -1 : 1) * performance.now();
    });
  }
  try {
    await sleep(1500);
    const { seconds } = await measure(() =>
      run({ ...modelOfSize("small"), learners: ["ucb-h"], episodes: 2_500_000, seeds: 12, queue }),
    );
    yield {
      name: "two queue workers",
      value: busy / 1e3 / 2 / seconds,
      unit: "of the time busy",
      atLeast: 0.9,
      detail: `24 runs of ${(busy / 24e3).toFixed(1)} s`,
    };
  } finally {
    for (const child of [...workers, redis]) child.kill("SIGKILL");
  }
}
