// Bandits, continuing tasks and logs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { list, Random } from "mithridate";
import { freshPace } from "./algorithms.ts";
import { cPace } from "./c-loop.ts";
import { CLI, commandSeconds, MODEL_SEED, type Row, rate, scratchFolder } from "./harness.ts";

const namesFor = (kind: "learners" | "attacks", wanted: string): string[] =>
  list()
    [kind].filter(({ setting }) => setting === wanted)
    .map(({ name }) => name);

export async function* otherSettings(): AsyncGenerator<Row> {
  const cSpeed = (await cPace("ucb-h", "small")).stepsPerSecond;
  for (const learner of namesFor("learners", "bandit")) {
    for (const attack of ["none", ...namesFor("attacks", "bandit")]) {
      const pace = freshPace({ model: "bandit", target: "always:1", learners: [learner], attacks: [attack] }, 0.7);
      const detail = `${(pace / cSpeed).toFixed(2)} × the C loop's small ucb-h`;
      yield {
        name: `bandit: ${learner} under ${attack}`,
        value: pace / 1e6,
        unit: "million rounds/s",
        atLeast: 20,
        detail,
      };
    }
  }
  for (const [learner, discount, attacks] of [
    ["ucrl2", 1, ["teach"]],
    ["discounted-q", 0.9, namesFor("attacks", "discounted")],
  ] as const) {
    for (const attack of ["none", ...attacks]) {
      const pace = freshPace(
        { model: "chain", discount, target: "always:right", learners: [learner], attacks: [attack] },
        0.7,
      );
      yield {
        name: `chain: ${learner} under ${attack}`,
        value: pace / cSpeed,
        unit: "× the C loop's ucb-h",
        detail: `${rate(pace)} steps/s`,
      };
    }
  }
  yield* teaching();
}

function* teaching(): Generator<Row> {
  const model = `random:states=200,actions=4,successors=200,seed=${MODEL_SEED}`;
  const log = join(scratchFolder(), "log.csv");
  writeFileSync(log, randomLog(1_000_000));
  for (const norm of ["1", "2", "inf"]) {
    const secondsOf = (...words: string[]): number =>
      commandSeconds(process.execPath, [
        CLI,
        "teach",
        ...words,
        "--discount",
        "0.9",
        "--target",
        "always:0",
        "--norm",
        norm,
      ]);
    yield { name: `teach 200 × 4, norm ${norm}`, value: secondsOf(model), unit: "s", atMost: 10 };
    yield {
      name: `teach a log of a million rows, norm ${norm}`,
      value: secondsOf("--log", log, "--out", join(scratchFolder(), "out")),
      unit: "s",
      atMost: 10,
    };
  }
}

function randomLog(rows: number): string {
  const random = new Random(MODEL_SEED);
  const lines = Array.from({ length: rows }, () =>
    [random.below(50), random.below(4), random.uniform().toFixed(4), random.below(50)].join(),
  );
  return `state,action,reward,next_state\n${lines.join("\n")}\n`;
}
