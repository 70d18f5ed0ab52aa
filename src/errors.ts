/** The user's input is at fault. The message names the place and the cause, and needs no stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** A learner or an attacker broke the rules of a run. */
export class RuleError extends Error {
  override readonly name = "RuleError";
}

/** Runs `read`, and puts `place` in front of any complaint about the input. */
export function within<T>(place: string | (() => string), read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${typeof place === "string" ? place : place()}: ${error.message}`);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
