// The episode loop, through `run`: against C, over two threads, and in memory.
import { list, type RunOptions, run } from "mithridate";
import { type CLearner, cPace, EPISODES, modelOfSize, type Pace, SIZE_NAMES } from "./c-loop.ts";
import { CLI, commandSeconds, geometricMean, inFreshProcess, measure, type Row, rate, type Usage } from "./harness.ts";

const HIGHEST_COUNTED = 20;

export function episodicNames(): Record<"learners" | "attacks", string[]> {
  const [learners, attacks] = [list().learners, list().attacks].map((entries) =>
    entries.filter(({ setting }) => setting === "episodic" || setting === "any").map(({ name }) => name),
  );
  return { learners, attacks };
}

/** Times one `run` on one thread, set-up and compilation included. */
export async function timeRun(options: RunOptions, afterOthers = false): Promise<Pace & Usage> {
  const settings = { baseline: false, seeds: 1, workers: 1 };
  if (afterOthers) {
    const { learners, attacks } = episodicNames();
    await run({
      ...settings,
      model: "random:states=3,least=0.2,ending=0.1",
      target: "first",
      learners,
      attacks,
      episodes: 20_000,
    });
  }
  let row = { steps: 0, offTargetSteps: 0 };
  const usage = await measure(async () => {
    [row] = (await run({ ...settings, ...options })).runs;
  });
  return { ...usage, stepsPerSecond: row.steps / usage.cpuSeconds, offTargetSteps: row.offTargetSteps };
}

export function freshRun(options: RunOptions, afterOthers = false): Pace & Usage {
  return inFreshProcess(import.meta.url, timeRun, options, afterOthers);
}

export async function* againstC(): AsyncGenerator<Row> {
  for (const afterOthers of [false, true]) {
    const thread = afterOthers ? ", after every other learner and attack" : "";
    const ratios: number[] = [];
    for (const learner of Object.keys(EPISODES) as CLearner[]) {
      for (const size of SIZE_NAMES) {
        const theirs = await cPace(learner, size);
        const options = {
          ...modelOfSize(size),
          learners: [learner],
          attacks: ["combined"],
          episodes: EPISODES[learner][size],
        };
        const ours = freshRun(options, afterOthers);
        const value = ours.stepsPerSecond / theirs.stepsPerSecond;
        ratios.push(Math.min(value, HIGHEST_COUNTED));
        // Like counts of off-target steps show that the two did the same work.
        const strays = (ours.offTargetSteps / theirs.offTargetSteps).toFixed(2);
        const detail = `${rate(ours.stepsPerSecond)} against ${rate(theirs.stepsPerSecond)} steps/s; off-target steps ×${strays}`;
        yield { name: `${learner}, ${size}${thread}`, value, unit: "× the C loop", atLeast: 0.8, detail };
      }
    }
    yield {
      name: `geometric mean of the six${thread}`,
      value: geometricMean(ratios),
      unit: "× the C loop",
      atLeast: 2,
    };
  }
}

export function* scaling(): Generator<Row> {
  const { model, horizon, target } = modelOfSize("small");
  const command = [
    CLI,
    "run",
    model,
    "--horizon",
    `${horizon}`,
    "--target",
    target,
    "--learner",
    "ucb-h",
    "--episodes",
    "5e6",
    "--seeds",
    "4",
  ];
  const [one, two] = ["1", "2"].map((workers) => commandSeconds(process.execPath, [...command, "--workers", workers]));
  yield {
    name: "two workers",
    value: one / two,
    unit: "× one",
    atLeast: 1.7,
    detail: `${one.toFixed(1)} s and ${two.toFixed(1)} s`,
  };

  for (const steps of [1e7, 1e8]) {
    const { peakMegabytes } = freshRun({ ...modelOfSize("small"), learners: ["ucb-h"], episodes: steps / horizon });
    yield { name: `memory for ${rate(steps)} steps`, value: peakMegabytes, unit: "MB", atMost: 200 };
  }
}
