import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { InputError, messageOf } from "../errors.ts";
import type { NamedBytes } from "../formats/file.ts";

export const LARGEST_FILE_BYTES = 500 * 2 ** 20;

/** Output could not be written. What was stored before is still whole. */
export class OutputError extends Error {
  override readonly name = "OutputError";
}

/** The system's own words for a failure, such as "no space left on device". */
export function causeOf(error: unknown): string {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(error);
}

export function readInput(path: string): NamedBytes {
  try {
    if (statSync(path).size > LARGEST_FILE_BYTES)
      throw new Error(`it is over the limit of ${LARGEST_FILE_BYTES / 2 ** 20} MB`);
    return { name: path, bytes: readFileSync(path) };
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/** Runs `write`, and puts a failure in plain words. */
export function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new OutputError(`cannot write ${path}: ${causeOf(error)}`);
  }
}
