import { type WorkerOptions, worker } from "../node/worker.ts";
import { queueAddress } from "./flags.ts";

export default function workerCommand({
  queue = true,
  ...options
}: Omit<WorkerOptions, "queue"> & { queue?: string | true }): Promise<void> {
  return worker({ ...options, queue: queueAddress(queue) as string, onNotice: console.error });
}
