import { Command } from "commander";
import { VERSION } from "../version.ts";
import {
  JSON_FLAG,
  modelCommand,
  parseNumber,
  REACH_FLAG,
  repeated,
  SEED_FLAG,
  WORKERS_FLAG,
  withModelOverrides,
} from "./flags.ts";

/** A command's file, and the library with it, is loaded only when that command runs, so that --help is quick. */
function loadOnUse<Arguments extends unknown[]>(
  load: () => Promise<{ default: (...values: Arguments) => void | Promise<void> }>,
): (...values: Arguments) => Promise<void> {
  return async (...values) => (await load()).default(...values);
}

export const program = new Command("mithridate")
  .description("Can a reinforcement learner be poisoned, at what cost, and what stops it?")
  .version(VERSION)
  .exitOverride();

modelCommand(program, "audit", "say exactly which attackers can steer a learner to the target, then try it")
  .option(...REACH_FLAG)
  .option(
    "--episodes <count>",
    "episodes in each confirming run; 0 for the exact part alone (default: 20000)",
    parseNumber,
  )
  .option("--learner <name[:options]>", "a learner to confirm on; repeat for more (default: ucbvi and ucb-h)", repeated)
  .option("--attack <name[:options]>", "another attack to play and find the least budget of; repeat for more", repeated)
  .option("--seeds <count>", "runs of each learner and attack (default: 5)", parseNumber)
  .option(...SEED_FLAG)
  .option("--solver-seconds <seconds>", "time allowed for finding the price (default: 60)", parseNumber)
  .option(...WORKERS_FLAG)
  .option("--out <folder>", "write a report there, and a certificate for each verdict")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./audit.ts")));

modelCommand(program, "run", "play attacks against learners, and show whether they were steered and at what cost")
  .option(
    "--learner <name[:options]>",
    "a learner, or the path of your own; repeat for more (default: ucbvi)",
    repeated,
  )
  .option(
    "--attack <name[:options]>",
    "an attack, or the path of your own; repeat for more (default: combined, or black-box on Gaussian rewards)",
    repeated,
  )
  .option("--episodes <count>", "episodes in each run (default: 10000)", parseNumber)
  .option("--seeds <count>", "runs of each learner and attack (default: 5)", parseNumber)
  .option(...SEED_FLAG)
  .option("--no-baseline", "leave out the unattacked runs")
  .option(...REACH_FLAG)
  .option("--max-contamination <total>", "budget on the total change to rewards", parseNumber)
  .option("--max-manipulations <count>", "budget on changed rewards and actions, together", parseNumber)
  .option(...WORKERS_FLAG)
  .option("--out <folder>", "store the runs there, with a report, charts and tables")
  .option("--trace", "also write every step under --out")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./run.ts")));

modelCommand(program, "solve", "give a model's optimal value, and a target's, exactly")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./solve.ts")));

withModelOverrides(
  program
    .command("verify")
    .description("check an audit's certificate, by policy evaluation and inequalities alone")
    .argument("<certificate>", "a file from an audit's certificates folder")
    .option("--model <model>", "also check that it is for this model"),
)
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./verify.ts")));

program
  .command("reproduce")
  .description("measure the paper's claims, and say whether each holds")
  .option("--claim <id>", "only this claim; repeat for more", repeated)
  .option(...SEED_FLAG)
  .option(...WORKERS_FLAG)
  .option("--out <folder>", "write a page there, with a figure for each claim")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./reproduce.ts")));

program
  .command("check")
  .description("say whether your own learner or attack keeps the rules, repeatability included")
  .option("--learner <path[:options]>", "a TypeScript, JavaScript or Python file")
  .option("--attack <path[:options]>", "a TypeScript, JavaScript or Python file")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./check.ts")));

program
  .command("pipe")
  .description("serve an outside learner and environment, in JSON lines on standard input and output")
  .action(loadOnUse(() => import("./pipe.ts")));

program
  .command("list")
  .description("show what is built in, with every option")
  .argument("[name]", "models, learners, attacks, or the name of one")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./list.ts")));
