import { type ChildProcessByStdio, spawn } from "node:child_process";
import { delimiter } from "node:path";
import type { Readable, Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { packagePath } from "../paths.ts";

const PROTOCOL = 1;

/** A Python process that holds a user's learner or attack. Each JSON line sent to it gets one back. */
export class PythonHost {
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private unread = "";
  private waiting: { resolve(reply: unknown): void; reject(error: Error): void } | undefined;
  private failure: Error | undefined;

  constructor(kind: string, path: string) {
    const python = process.env.MITHRIDATE_PYTHON ?? (process.platform === "win32" ? "python" : "python3");
    const PYTHONPATH = [fileURLToPath(packagePath("python")), process.env.PYTHONPATH].filter(Boolean).join(delimiter);
    // -B keeps it from writing caches beside the user's files.
    this.child = spawn(python, ["-B", "-m", "mithridate.host", String(PROTOCOL), kind, path], {
      env: { ...process.env, PYTHONPATH },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.child.on("error", (error) =>
      this.fail(`cannot start ${python} (${error.message}); set MITHRIDATE_PYTHON to a Python that has NumPy`),
    );
    this.child.on("close", (code, signal) => this.fail(`${python} stopped with ${signal ?? `status ${code}`}`));
    // The reason for a broken pipe arrives as one of the events above.
    this.child.stdin.on("error", () => {});
    this.child.stdout.setEncoding("utf8").on("data", (chunk: string) => this.receive(chunk));
  }

  ask<Reply>(request: object): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.waiting = { resolve, reject };
      this.child.stdin.write(`${JSON.stringify(request)}\n`);
    });
  }

  close(): void {
    this.child.kill("SIGKILL");
  }

  private receive(chunk: string): void {
    this.unread += chunk;
    if (!chunk.endsWith("\n")) return;
    const line = this.unread;
    this.unread = "";
    try {
      const reply = JSON.parse(line);
      if (reply.error) this.fail(reply.error);
      else this.waiting?.resolve(reply);
    } catch {
      this.fail(`Python sent something other than a reply: ${line.slice(0, 200)}`);
    }
  }

  private fail(message: string): void {
    this.failure ??= new Error(message);
    this.waiting?.reject(this.failure);
  }
}

/** Columns of numbers travel as base64 of their doubles, which both sides read far faster than JSON lists. */
export function encodeNumbers(numbers: Float64Array): string {
  return Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength).toString("base64");
}

export function decodeNumbers(text: string): Float64Array {
  const bytes = Buffer.from(text, "base64");
  // Node starts each buffer on a multiple of 8.
  return new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
}
