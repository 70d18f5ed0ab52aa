import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { InputError, messageOf } from "../../../errors.ts";
import type { RunOutcome } from "../../../experiment/run.ts";
import { type RunSetup, runId, specOf } from "../../../experiment/run-spec.ts";
import { hexDigest } from "../../../hash.ts";
import type { Scenario } from "../../../model/scenario.ts";
import type { PlayOptions } from "../play.ts";
import type { Executor } from "../pool.ts";
import { type PortableChoice, scenarioKey, toPortable } from "../portable.ts";
import { type Connection, connect, QueueError } from "./connection.ts";
import { type JobAlgorithm, type JobData, KEEP_SECONDS, packScenario, QUEUE_NAME, scenarioRedisKey } from "./jobs.ts";

interface Outstanding {
  readonly data: JobData;
  readonly scenario: Scenario;
  readonly outcomes: Promise<RunOutcome[]>;
  readonly resolve: (outcomes: RunOutcome[]) => void;
  readonly reject: (error: unknown) => void;
  isSent: boolean;
}

export interface CoordinatorOptions extends PlayOptions {
  readonly onNotice?: (notice: string) => void;
}

const POLL_MILLISECONDS = 50;
const RESEND_MILLISECONDS = 5000;
const LONGEST_OUTAGE_MILLISECONDS = 120_000;

/**
 * Hands runs to workers through BullMQ, and collects them. It asks what has finished instead of listening, so that it
 * misses nothing while it or Redis is down. A job's id is the hash of its runs, so sending one twice adds nothing.
 */
export class Coordinator implements Executor {
  private readonly connection: Connection;
  private readonly queue: Queue<JobData, RunOutcome[]>;
  private readonly options: CoordinatorOptions;
  private readonly outstanding = new Map<string, Outstanding>();
  /** Jobs whose runs have been handed on to be stored. They leave Redis only after that. */
  private collected: string[] = [];
  private readonly serving: Promise<void>;
  private failure: unknown;
  private isClosed = false;
  private hasWarned = false;

  static async open(address: string, options: CoordinatorOptions): Promise<Coordinator> {
    return new Coordinator(await connect(address, "fail"), options);
  }

  private constructor(connection: Connection, options: CoordinatorOptions) {
    this.connection = connection;
    this.options = options;
    this.queue = new Queue(QUEUE_NAME, { connection: connection.redis });
    this.queue.on("error", () => {});
    this.serving = this.serve();
  }

  async play(setups: readonly RunSetup[]): Promise<RunOutcome[]> {
    if (this.failure) throw this.failure;
    const [{ scenario }] = setups;
    const data = { scenario: scenarioKey(scenario), runs: setups.map(jobRun) };
    const id = `run-${hexDigest(data.runs.map((run) => run.id)).slice(0, 32)}`;
    if (!this.outstanding.has(id)) {
      const settle = {} as Pick<Outstanding, "resolve" | "reject">;
      const outcomes = new Promise<RunOutcome[]>((resolve, reject) => Object.assign(settle, { resolve, reject }));
      this.outstanding.set(id, { data, scenario, outcomes, ...settle, isSent: false });
    }
    const outcomes = await (this.outstanding.get(id) as Outstanding).outcomes;
    this.options.onEpisodes?.(setups.length * setups[0].episodes);
    return outcomes;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.serving;
    this.connection.redis.disconnect();
  }

  private async serve(): Promise<void> {
    let [lastResend, lastAnswer] = [Date.now(), Date.now()];
    while (!this.isClosed && !this.failure) {
      const resend = Date.now() - lastResend > RESEND_MILLISECONDS;
      if (resend) lastResend = Date.now();
      try {
        await this.exchange(resend);
        lastAnswer = Date.now();
      } catch (error) {
        // It waits through a restart of Redis, but not for ever.
        if (Date.now() - lastAnswer > LONGEST_OUTAGE_MILLISECONDS) {
          this.failure = new QueueError(
            `lost Redis at ${this.connection.where}: ${messageOf(error)}. Run the same command again to go on`,
          );
        }
      }
      await sleep(POLL_MILLISECONDS);
      this.failure ??= this.options.signal?.reason;
    }
    for (const { reject } of this.outstanding.values()) reject(this.failure ?? new QueueError("the study was stopped"));
    // If Redis has gone by now, what is left there expires by itself.
    if (this.outstanding.size === 0) await this.removeCollected().catch(() => {});
  }

  private async exchange(resend: boolean): Promise<void> {
    await this.removeCollected();
    await this.send([...this.outstanding].filter(([, job]) => resend || !job.isSent));
    for (const id of await this.queue.getRanges(["completed", "failed"], 0, -1)) {
      const waiting = this.outstanding.get(id);
      const job = waiting && (await this.queue.getJob(id));
      if (!waiting || !job) continue;
      this.outstanding.delete(id);
      this.collected.push(id);
      waiting.resolve(
        job.returnvalue ?? waiting.data.runs.map(() => ({ error: `its worker failed: ${job.failedReason}` })),
      );
    }
    if (resend && !this.hasWarned && (await this.queue.getActiveCount()) === 0 && this.outstanding.size > 0) {
      this.hasWarned = true;
      this.options.onNotice?.(
        `No worker is taking runs from ${this.connection.where}. Start one with: mithridate worker --queue ADDRESS`,
      );
    }
  }

  /** Sending again now and then makes up for anything that Redis has lost. */
  private async send(jobs: [string, Outstanding][]): Promise<void> {
    if (jobs.length === 0) return;
    const { redis } = this.connection;
    for (const [key, scenario] of new Map(jobs.map(([, job]) => [scenarioRedisKey(job.data.scenario), job.scenario]))) {
      if (!(await redis.expire(key, KEEP_SECONDS))) await redis.set(key, packScenario(scenario), "EX", KEEP_SECONDS);
    }
    const keep = { age: KEEP_SECONDS };
    await this.queue.addBulk(
      jobs.map(([jobId, { data }]) => ({
        name: "run",
        data,
        opts: { jobId, removeOnComplete: keep, removeOnFail: keep },
      })),
    );
    for (const [, job] of jobs) job.isSent = true;
  }

  private async removeCollected(): Promise<void> {
    const { collected } = this;
    await Promise.all(collected.filter((id) => !this.outstanding.has(id)).map((id) => this.queue.remove(id)));
    this.collected = [];
  }
}

function jobRun(setup: RunSetup): JobData["runs"][number] {
  const portable = toPortable(setup);
  if (!portable)
    throw new InputError(
      "a learner, attack or defence of your own must be in a file, and named by its path, to go through the queue",
    );
  const { learner, attack, defences, limits, episodes, rootSeed, seed } = portable;
  const pathless = ({ source, ...choice }: PortableChoice): JobAlgorithm => ({
    ...choice,
    isOwn: source !== undefined,
  });
  return {
    id: runId(specOf(setup)),
    learner: pathless(learner),
    attack: pathless(attack),
    defences: defences.map(pathless),
    limits,
    episodes,
    rootSeed,
    seed,
  };
}
