import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "../../errors.ts";
import { writing } from "../files.ts";

const HEARTBEAT_MILLISECONDS = 10_000;

/** A lock that has not been touched for this long was left by a process that died, perhaps on another machine. */
const STALE_MILLISECONDS = 300_000;

/** Keeps other processes out of a folder, and returns the way to let them in again. A killed holder's lock is taken over at once. */
export function lockFolder(folder: string): () => void {
  const path = join(folder, ".mithridate-lock");
  const holder = livingHolder(path);
  if (holder) throw new InputError(`${folder} is in use by ${holder}. Wait for it, or use another folder`);
  writing(path, () => {
    rmSync(path, { force: true });
    try {
      writeFileSync(path, `${process.pid} ${hostname()}`, { flag: "wx" });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      throw new Error("another process has just begun to use this folder");
    }
  });
  const heartbeat = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // If the folder has gone, the next write says so.
    }
  }, HEARTBEAT_MILLISECONDS).unref();
  return () => {
    clearInterval(heartbeat);
    rmSync(path, { force: true });
  };
}

function livingHolder(path: string): string | undefined {
  try {
    if (Date.now() - statSync(path).mtimeMs > STALE_MILLISECONDS) return undefined;
    const [pid, host] = readFileSync(path, "utf8").split(" ");
    if (host === undefined) return undefined;
    // Signal 0 only asks whether the process exists.
    if (host === hostname()) process.kill(Number(pid), 0);
    return `process ${pid} on ${host}`;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? "another user's process" : undefined;
  }
}
