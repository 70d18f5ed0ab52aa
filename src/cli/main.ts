#!/usr/bin/env node
import { CommanderError } from "commander";
import { program } from "./program.ts";

const BAD_INPUT = 2;
const FAILED = 1;

/** Errors whose message is the whole story, with the exit status of each. Any other is a fault of ours. */
const EXIT_STATUS: Record<string, number> = {
  InputError: BAD_INPUT,
  RunsFailedError: FAILED,
  RuleError: FAILED,
  OutputError: FAILED,
  QueueError: FAILED,
  SolverError: FAILED,
};

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  else if (error instanceof Error && error.name in EXIT_STATUS) {
    console.error(`error: ${error.message}`);
    process.exitCode = EXIT_STATUS[error.name];
  } else throw error;
}
