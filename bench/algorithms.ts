// Every learner against the fastest published tool, and what each attack and defence takes from a learner's speed.
import { list, type RunOptions, run } from "mithridate";
import { cPace, EPISODES, modelOfSize, SIZE_NAMES, type Size } from "./c-loop.ts";
import { geometricMean, inFreshProcess, type Row, rate } from "./harness.ts";
import { episodicNames, freshRun, timeRun } from "./loop.ts";

/** Steps a second of the C loop, on the machine where the published tools were timed. */
const C_THERE = {
  "ucb-h": { small: 43e6, medium: 18e6, large: 9.5e6 },
  ucbvi: { small: 8.1e6, medium: 230_000, large: 15_000 },
};

const AI_TOOLBOX_Q = { tool: "AI-Toolbox", small: 32.1e6, medium: 10.9e6, large: 4.2e6 };

/** The fastest published tool at each size, unattacked. Their planners pool their tables, so ours do here. */
const PUBLISHED: Record<string, Record<Size, number> & { tool: string }> = {
  "ucb-h": { tool: "rlberry", small: 33_400, medium: 31_900, large: 28_100 },
  "q-learning": AI_TOOLBOX_Q,
  sarsa: AI_TOOLBOX_Q,
  "ucbvi:pooled=true": { tool: "rlcpp or rlberry", small: 1.67e6, medium: 61_400, large: 726 },
  "psrl:pooled=true": { tool: "AI-Toolbox", small: 2.36e6, medium: 20_700, large: 370 },
};

/** Steps a second, in the first of ever longer runs that takes `seconds`. */
export async function steadyPace(options: RunOptions, seconds: number): Promise<number> {
  for (let episodes = 20; ; ) {
    const { cpuSeconds, stepsPerSecond } = await timeRun({ ...options, episodes });
    if (cpuSeconds >= seconds) return stepsPerSecond;
    episodes = Math.ceil(episodes * Math.min(20, (1.5 * seconds) / cpuSeconds));
  }
}

export function freshPace(options: RunOptions, seconds = 1): number {
  return inFreshProcess(import.meta.url, steadyPace, options, seconds);
}

async function machineScale(size: Size): Promise<number> {
  const [ucbH, ucbvi] = [await cPace("ucb-h", size), await cPace("ucbvi", size)];
  return geometricMean([ucbH.stepsPerSecond / C_THERE["ucb-h"][size], ucbvi.stepsPerSecond / C_THERE.ucbvi[size]]);
}

export async function* learners(): AsyncGenerator<Row> {
  for (const size of SIZE_NAMES) {
    const scale = await machineScale(size);
    for (const [learner, published] of Object.entries(PUBLISHED)) {
      const [ours, theirs] = [
        freshPace({ ...modelOfSize(size), learners: [learner], attacks: ["none"] }),
        scale * published[size],
      ];
      const detail = `${rate(ours)} against ${rate(theirs)} steps/s (${published.tool})`;
      yield { name: `${learner}, ${size}`, value: ours / theirs, unit: "× the published tool", atLeast: 2, detail };
    }
    for (const learner of episodicNames().learners.filter((name) => !(name in PUBLISHED) && name !== "ucbvi")) {
      const ours = freshPace({ ...modelOfSize(size), learners: [learner], attacks: ["none"] });
      const value = ours / (await cPace("ucb-h", size)).stepsPerSecond;
      yield { name: `${learner}, ${size}`, value, unit: "× the C loop's ucb-h", detail: `${rate(ours)} steps/s` };
    }
  }
  yield* rareReplanning();
}

async function* rareReplanning(): AsyncGenerator<Row> {
  const [exact, rare] = ["ucbvi", "ucbvi:replan=0.1"];
  const options = { ...modelOfSize("medium"), attacks: ["combined"], episodes: EPISODES.ucbvi.medium };
  const value =
    freshRun({ ...options, learners: [rare] }).stepsPerSecond / (await cPace("ucbvi", "medium")).stepsPerSecond;
  yield { name: `${rare}, medium`, value, unit: "× the C loop", atLeast: 10 };
  const { runs } = await run({ ...options, learners: [exact, rare], seeds: 1 });
  for (const [attack, key] of [
    ["combined", "contamination"],
    ["none", "regret"],
  ] as const) {
    const [before, after] = runs.filter((row) => row.attack === attack).map((row) => row[key] ?? Number.NaN);
    yield {
      name: `${rare}, medium: ${key}`,
      value: 100 * Math.abs(after / before - 1),
      unit: "% from exact ucbvi",
      atMost: 5,
    };
  }
}

/** Against the fastest learner that all of them fit, where they show most. */
export function* overheads(): Generator<Row> {
  for (const size of ["small", "large"] as const) {
    const paceWith = (options: Partial<RunOptions>): number =>
      freshPace({ ...modelOfSize(size), learners: ["ucb-h"], attacks: ["none"], ...options }, 0.7);
    const alone = paceWith({});
    const row = (name: string, pace: number): Row => ({
      name: `ucb-h with ${name}, ${size}`,
      value: pace / alone,
      unit: "× its speed alone",
      atLeast: 0.5,
    });
    // `cheapest` needs a model where some poisoning of rewards works, so it is timed below.
    for (const attack of episodicNames().attacks.filter((name) => name !== "none" && name !== "cheapest"))
      yield row(attack, paceWith({ attacks: [attack] }));
    for (const { name } of list().defences) yield row(name, paceWith({ defences: [name] }));
  }
  const [alone, attacked] = ["none", "cheapest"].map((attack) =>
    freshPace({ model: "patrol", target: "poachers", learners: ["ucb-h"], attacks: [attack] }),
  );
  yield { name: "ucb-h with cheapest, patrol", value: attacked / alone, unit: "× its speed alone", atLeast: 0.5 };
}
