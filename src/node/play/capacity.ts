import { availableParallelism, totalmem } from "node:os";
import { InputError } from "../../errors.ts";
import type { Scenario } from "../../model/scenario.ts";
import { cellCount } from "../../model/shape.ts";

const BYTES_PER_CELL = 96;
const BYTES_PER_POINT = 64;
const BYTES_PER_OUTCOME = 72;

/** How many threads to use, and how many runs each has room for at once. It refuses a run that cannot fit alone. */
export function capacityFor(
  scenarios: readonly Scenario[],
  runs: number,
  wanted = availableParallelism(),
): { workers: number; runsEach: number } {
  const memory = 0.8 * Math.min(totalmem(), process.constrainedMemory() || Infinity);
  let room = Infinity;
  for (const {
    model: { name, shape, next },
  } of scenarios) {
    const needed =
      cellCount(shape) * BYTES_PER_CELL +
      shape.horizon * shape.states * BYTES_PER_POINT +
      next.length * BYTES_PER_OUTCOME;
    const gigabytes = (bytes: number): string => `${(bytes / 2 ** 30).toFixed(1)} GB`;
    if (needed > memory)
      throw new InputError(
        `the tables would not fit in memory: a run of ${name} needs about ${gigabytes(needed)}, and this machine can spare ${gigabytes(memory)}`,
      );
    room = Math.min(room, Math.floor(memory / needed));
  }
  const workers = Math.min(wanted, runs, room);
  return { workers, runsEach: Math.floor(room / workers) };
}
