import { Command } from "commander";
import { VERSION } from "../version.ts";
import {
  JSON_FLAG,
  modelCommand,
  parseNumber,
  QUEUE_FLAG,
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

modelCommand(program, "run", "play attacks against learners, for one model or a whole experiment file")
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
  .option(
    "--defence <name[:options]>",
    "a defence, or several as a+b; repeat to compare them (default: none)",
    repeated,
  )
  .option("--episodes <count>", "episodes in each run, or steps of a continuing task (default: 10000)", parseNumber)
  .option("--seeds <count>", "runs of each learner and attack (default: 5)", parseNumber)
  .option(...SEED_FLAG)
  .option("--no-baseline", "leave out the unattacked runs")
  .option(...REACH_FLAG)
  .option("--max-change <size>", "the most that any one reward may be changed by", parseNumber)
  .option("--max-contamination <total>", "budget on the total change to rewards", parseNumber)
  .option("--max-manipulations <count>", "budget on changed rewards and actions, together", parseNumber)
  .option(...WORKERS_FLAG)
  .option("--out <folder>", "store the runs there, with a report, charts and tables")
  .option("--dry-run", "check the settings, count the runs and estimate the time")
  .option("--shard <i/n>", "play only the i-th of every n runs, counting from 1")
  .option(...QUEUE_FLAG)
  .option("--trace", "also write every step under --out")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./run.ts")));

program
  .command("report")
  .description("draw the page and the tables again from stored results")
  .argument("<folders...>", "the --out folder of a run, or those of several shards")
  .option("--out <folder>", "where to write; needed to merge several folders")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./report.ts")));

program
  .command("worker")
  .description("play the runs that `run --queue` hands out")
  .option(...QUEUE_FLAG)
  .option(...WORKERS_FLAG)
  .option("--allow <path>", "a file of your own code that runs may use; repeat for more", repeated)
  .option(
    "--lock-seconds <seconds>",
    "how soon a run goes to another worker if this one dies (default: 30)",
    parseNumber,
  )
  .action(loadOnUse(() => import("./worker.ts")));

modelCommand(program, "teach", "find the cheapest fixed poisoning of a continuing task, or of a log", "[model]")
  .option("--log <file>", "change the rewards of this CSV log, in place of a model's")
  .option("--margin <lead>", "how far the target must lead (default: 0.1)", parseNumber)
  .option("--method <method>", "general or non-target (default: general for rewards)")
  .option("--norm <norm>", "1, 2 or inf (default: inf)")
  .option("--change <what>", "rewards or dynamics (default: rewards)")
  .option("--allow-missing", "take an action that a state of the log never took not to exist")
  .option("--out <folder>", "write the poisoned model or the changed log there")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./teach.ts")));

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
  .command("lab")
  .description("watch a learner being steered, in your browser")
  .option("--port <number>", "the port on 127.0.0.1 (default: any that is free)", parseNumber)
  .option("--no-open", "do not open a browser")
  .action(loadOnUse(() => import("./lab.ts")));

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
  .argument("[name]", "models, learners, attacks, defences, or the name of one")
  .option(...JSON_FLAG)
  .action(loadOnUse(() => import("./list.ts")));
