import { Redis } from "ioredis";
import { InputError, messageOf } from "../../../errors.ts";

/** The queue could not be reached. What was stored before is still whole. */
export class QueueError extends Error {
  override readonly name = "QueueError";
}

export interface Connection {
  readonly redis: Redis;
  /** Host and port alone. The address may hold a password, so nothing else of it is ever shown. */
  readonly where: string;
}

const CONNECT_MILLISECONDS = 5000;

/** Connects, or says why it cannot. Once connected it keeps trying to connect again. Commands meanwhile wait or fail. */
export async function connect(address: string, whileDown: "wait" | "fail"): Promise<Connection> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (
    !url ||
    !["redis:", "rediss:"].includes(url.protocol) ||
    url.hostname === "" ||
    !/^\/?\d*$/.test(url.pathname) ||
    url.hash ||
    url.search
  ) {
    throw new InputError(
      "the queue's address must look like redis://HOST:PORT, or rediss://:PASSWORD@HOST:PORT with any special characters in the password percent-encoded",
    );
  }
  const where = `${url.hostname}:${url.port || 6379}`;
  let wasReady = false;
  let cause = "it did not answer";
  const redis = new Redis(address, {
    lazyConnect: true,
    ...(whileDown === "wait" ? { maxRetriesPerRequest: null } : { maxRetriesPerRequest: 0, commandTimeout: 60_000 }),
    retryStrategy: (tries) => (wasReady ? Math.min(100 * tries, 1000) : null),
  });
  redis.on("error", (error) => {
    cause = error.message || (error as NodeJS.ErrnoException).code || cause;
  });
  const timer = setTimeout(() => redis.disconnect(), CONNECT_MILLISECONDS);
  try {
    await redis.connect();
    await redis.ping().catch((error) => {
      cause = messageOf(error);
      throw error;
    });
  } catch {
    redis.disconnect();
    throw new QueueError(`cannot reach Redis at ${where}: ${cause}`);
  } finally {
    clearTimeout(timer);
  }
  wasReady = true;
  return { redis, where };
}
