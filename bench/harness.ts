import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** One figure. Most are ratios of two timings from this same run. */
export interface Row {
  readonly name: string;
  readonly value: number;
  /** What the value is, such as "× the C loop". */
  readonly unit: string;
  readonly atLeast?: number;
  readonly atMost?: number;
  readonly detail?: string;
}

export type Section = () => Iterable<Row> | AsyncIterable<Row>;

export interface Usage {
  readonly seconds: number;
  /** Over all threads, so that the engine's background compiler is charged too. */
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli/main.js");

/** Picks the random models. It changes from run to run, so that nothing is tuned to them. */
export const MODEL_SEED = Number(process.env.BENCH_SEED ?? Date.now() % 1_000_000);

export async function measure(work: () => unknown): Promise<Usage> {
  const [started, cpuBefore] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return {
    seconds: (performance.now() - started) / 1e3,
    cpuSeconds: (user + system) / 1e6,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
  };
}

/** Calls an exported function of the module at `url` in a new process, where nothing is compiled or cached yet. */
export function inFreshProcess<Arguments extends unknown[], Result>(
  url: string,
  job: (...values: Arguments) => Promise<Result>,
  ...values: Arguments
): Result {
  const script = `console.log(JSON.stringify(await (await import(${JSON.stringify(url)})).${job.name}(...${JSON.stringify(values)})))`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "--eval", script], { encoding: "utf8" }));
}

/** The wall time of one command, at its best of `repeats`. */
export function commandSeconds(program: string, words: readonly string[], repeats = 1): number {
  const times = Array.from({ length: repeats }, () => {
    const started = performance.now();
    execFileSync(program, words, { stdio: "pipe", maxBuffer: 2 ** 30 });
    return (performance.now() - started) / 1e3;
  });
  return Math.min(...times);
}

const scratchFolders: string[] = [];
process.on("exit", () => {
  for (const folder of scratchFolders) rmSync(folder, { recursive: true, force: true });
});

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "mithridate-bench-"));
  scratchFolders.push(folder);
  return folder;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function rate(perSecond: number): string {
  return new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format(perSecond);
}
