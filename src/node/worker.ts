import type { WorkerOptions } from "./play/queue/serve.ts";

export type { WorkerOptions };

/** Plays runs from the queue until `signal` is raised. BullMQ is loaded only here. */
export async function worker(options: WorkerOptions): Promise<void> {
  await (await import("./play/queue/serve.ts")).serveQueue(options);
}
