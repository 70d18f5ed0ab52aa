import { once as eventOnce } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "bullmq";
import QuickLru from "quick-lru";
import { z } from "zod";
import { prepareAttack } from "../../../experiment/choices.ts";
import type { RunOutcome } from "../../../experiment/run.ts";
import { type RunSetup, runId, specOf } from "../../../experiment/run-spec.ts";
import { validate } from "../../../input/validate.ts";
import type { Scenario } from "../../../model/scenario.ts";
import { readInput } from "../../files.ts";
import { loadPlugin, type PluginKind } from "../../plugins/load.ts";
import { capacityFor } from "../capacity.ts";
import { executionSchema } from "../player.ts";
import { Pool } from "../pool.ts";
import { fromPortable, type PortableChoice } from "../portable.ts";
import { connect } from "./connection.ts";
import { type JobAlgorithm, type JobData, jobSchema, QUEUE_NAME, scenarioRedisKey, unpackScenario } from "./jobs.ts";

export interface WorkerOptions {
  /** The address of the Redis server. */
  readonly queue: string;
  /** Runs to play at once: by default, one for each core. */
  readonly workers?: number;
  /** Files of users' code that jobs may use. No other is ever loaded. */
  readonly allow?: readonly string[];
  /** How soon a run is handed to another worker if this one dies. */
  readonly lockSeconds?: number;
  readonly onNotice?: (notice: string) => void;
  /** It works until this is raised. */
  readonly signal?: AbortSignal;
}

const workerSchema = executionSchema.extend({ lockSeconds: z.number().min(0.5).max(86_400) });

/** Plays runs from the queue. They are played on threads, so that the locks of long ones are renewed meanwhile. */
export async function serveQueue({
  queue,
  workers = availableParallelism(),
  allow = [],
  lockSeconds = 30,
  onNotice,
  signal,
}: WorkerOptions): Promise<void> {
  validate(workerSchema, { workers, lockSeconds });
  for (const path of allow) readInput(path);
  const { redis, where } = await connect(queue, "wait");
  const pool = new Pool({ threads: workers });
  const scenarios = new QuickLru<string, Scenario>({ maxSize: 4 });

  async function scenarioOf(key: string): Promise<Scenario> {
    if (!scenarios.has(key)) {
      const text = await redis.get(scenarioRedisKey(key));
      if (text === null) throw new Error("its model is no longer in Redis");
      scenarios.set(key, unpackScenario(text));
    }
    return scenarios.get(key) as Scenario;
  }

  async function playJob(data: unknown): Promise<RunOutcome[]> {
    const job = validate(jobSchema, data);
    const scenario = await scenarioOf(job.scenario);
    capacityFor([scenario], 1);
    const setups = await Promise.all(job.runs.map((run) => setupOf(run, scenario, allow)));
    const runs = `${setups[0].learner.label} under ${setups[0].attack.label}, seed ${setups.map(({ seed }) => seed)}`;
    onNotice?.(`Started ${runs}`);
    const outcomes = await pool.play(setups);
    onNotice?.(`Finished ${runs}`);
    return outcomes;
  }

  const lockDuration = 1000 * lockSeconds;
  const settings = {
    connection: redis,
    concurrency: workers,
    lockDuration,
    stalledInterval: lockDuration,
    maxStalledCount: 10,
    runRetryDelay: 1000,
  };
  const taker = new Worker(QUEUE_NAME, (job) => playJob(job.data), settings);
  // Only the message: the error itself may carry the command that sent the password.
  let lastError = "";
  taker.on("error", ({ message }) => {
    if (message !== lastError) onNotice?.(`Redis at ${where}: ${message}`);
    lastError = message;
  });
  taker.on("failed", (_job, { message }) => onNotice?.(`Refused a run: ${message}`));
  onNotice?.(`Taking runs from ${where}, ${workers} at a time.`);
  if (!signal?.aborted) await eventOnce(signal ?? new EventTarget(), "abort");
  await taker.close(true);
  await pool.close();
  redis.disconnect();
}

async function setupOf(
  { id, ...run }: JobData["runs"][number],
  scenario: Scenario,
  allow: readonly string[],
): Promise<RunSetup> {
  const [learner, attack, ...defences] = await Promise.all([
    permitted("learner", run.learner, allow),
    permitted("attack", run.attack, allow),
    ...run.defences.map((defence) => permitted("defence", defence, allow)),
  ]);
  const setup = await fromPortable({ ...run, learner, attack, defences }, scenario);
  if (runId(specOf(setup)) !== id)
    throw new Error("this worker would not give the same result: it runs another version of mithridate");
  return { ...setup, prepared: await prepareAttack(scenario, setup.attack) };
}

async function permitted(
  kind: PluginKind,
  { isOwn, ...choice }: JobAlgorithm,
  allow: readonly string[],
): Promise<PortableChoice> {
  if (!isOwn) return choice;
  for (const path of allow) {
    const definition = await loadPlugin(kind, path).catch(() => undefined);
    if (definition?.name === choice.name && definition.revision === choice.revision)
      return { ...choice, source: definition.source };
  }
  throw new Error(
    `the ${kind} ${choice.name} is not allowed here. Start each worker with --allow and an identical copy of its file`,
  );
}
