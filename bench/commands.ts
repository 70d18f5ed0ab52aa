// Whole commands, from start to exit.
import { join } from "node:path";
import { CLI, commandSeconds, type Row, scratchFolder } from "./harness.ts";

const STUDY =
  "run patrol --target poachers --learner ucbvi --learner ucb-h --attack combined --attack lift --seeds 20 --episodes 1000";

export function* commands(): Generator<Row> {
  const bare = commandSeconds(process.execPath, ["--eval", ""], 15);
  const secondsOf = (words: string[], repeats = 1): number =>
    commandSeconds(process.execPath, [CLI, ...words], repeats);
  for (const [command, atMost] of [
    ["--help", 3],
    ["audit reward-witness --target always:1 --episodes 0", 6],
    ["audit patrol --target poachers --episodes 0", undefined],
    ["solve patrol", undefined],
    ["list", undefined],
  ] as const) {
    const seconds = secondsOf(command.split(" "), 9);
    yield {
      name: command,
      value: seconds / bare,
      unit: "× a bare node",
      atMost,
      detail: `${Math.round(1e3 * seconds)} ms`,
    };
  }
  const out = join(scratchFolder(), "out");
  secondsOf([...STUDY.split(" "), "--out", out]);
  yield { name: "report of 120 runs", value: secondsOf(["report", out], 3), unit: "s" };
  yield {
    name: "the audit of npm start",
    value: secondsOf(["audit", "patrol", "--target", "poachers", "--out", join(scratchFolder(), "out")]),
    unit: "s",
    atMost: 10,
  };
  yield { name: "reproduce", value: secondsOf(["reproduce"]), unit: "s", atMost: 60 };
}
