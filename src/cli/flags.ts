import { type Command, InvalidArgumentError } from "commander";

/** Reads a number, also as `1e6` or `1_000_000`. The library checks its range. */
export function parseNumber(text: string): number {
  const value = Number(text.replaceAll("_", ""));
  if (text.trim() === "" || !Number.isFinite(value)) throw new InvalidArgumentError("It must be a number.");
  return value;
}

function parseRange(text: string): number[] {
  const ends = text.split(",");
  if (ends.length !== 2) throw new InvalidArgumentError("It must be two numbers with a comma between, such as -1,1.");
  return ends.map(parseNumber);
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function withModelOverrides(command: Command): Command {
  return command
    .option("--horizon <steps>", "set or override the model's horizon", parseNumber)
    .option("--discount <factor>", "make it a continuing task; 1 means average reward", parseNumber)
    .option("--reward-range <lo,hi>", "set or override the model's reward range", parseRange)
    .option("--start <state>", "set or override where episodes start: a state, or `uniform`")
    .option("--axes <order>", "of dense arrays with as many actions as states: state-action or action-state");
}

/** Starts a command that works on a model. */
export function modelCommand(program: Command, name: string, description: string, argument = "<model>"): Command {
  const command = program
    .command(name)
    .description(description)
    .argument(argument, "a built-in model, with options after a colon (see `list`), or a file")
    .option("--target <target>", "always:ACTION, in:STATE=ACTION,..., a model's named target, or a file");
  return withModelOverrides(command);
}

export const JSON_FLAG = ["--json", "print one JSON value and nothing else"] as const;
export const WORKERS_FLAG = [
  "--workers <count>",
  "threads to play on (default: one for each core)",
  parseNumber,
] as const;
export const SEED_FLAG = ["--seed <root>", "the root of all random streams (default: 0)", parseNumber] as const;
export const REACH_FLAG = [
  "--reach <share>",
  "chance that the attacker controls a step (default: 1)",
  parseNumber,
] as const;

export const QUEUE_FLAG = [
  "--queue [address]",
  "a Redis server, as redis://HOST:PORT; with no address, the one in MITHRIDATE_QUEUE",
] as const;

/** An address in the environment keeps its password out of the list of processes. */
export function queueAddress(flag: string | true | undefined): string | undefined {
  return flag === true ? (process.env.MITHRIDATE_QUEUE ?? "") : flag;
}
