import { readSync } from "node:fs";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { InputError, messageOf } from "../../errors.ts";
import { parseJson } from "../../formats/json.ts";
import { isRecord, show, validateFields } from "../../input/validate.ts";
import { END } from "../../model/shape.ts";
import { collect } from "../../report/collect.ts";
import { VERSION } from "../../version.ts";
import { OutputFolder } from "../store/output-folder.ts";
import { openFields, PROTOCOL } from "./open.ts";
import { Session } from "./session.ts";

/** The session checks each number where it is used. */
interface Request extends Record<"step" | "state" | "chosen" | "reward" | "seed", number> {
  readonly type: string;
  readonly next: number | null;
  readonly quiet?: boolean;
  readonly out: string;
}

/** Reads block, as waking the event loop would take as long again as a step does. */
function* inputLines(): Generator<string> {
  const buffer = Buffer.alloc(1 << 16);
  const decoder = new StringDecoder();
  let partial = "";
  for (let size = readSync(0, buffer); size > 0; size = readSync(0, buffer)) {
    const lines = decoder.write(buffer.subarray(0, size)).split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() as string;
    yield* lines;
  }
  yield partial;
}

/** A reply that is too long for the pipe must be written out before the next read blocks. */
function send(reply: object): Promise<unknown> | undefined {
  const { stdout } = process;
  stdout.write(`${JSON.stringify(reply)}\n`);
  return stdout.writableLength > 0 ? new Promise((resolve) => stdout.write("", resolve)) : undefined;
}

/** Speaks the protocol of `docs/protocol.md` on standard input and output, until the input ends or a step fails. */
export async function servePipe(): Promise<void> {
  // A user's attack may print, and standard output is the protocol's.
  console.log = console.error;
  let session: Session | undefined;
  try {
    for (const line of inputLines()) {
      if (line.trim() === "") continue;
      const request = parseJson(line);
      if (!isRecord(request)) throw new InputError(`expected an object, not ${show(request)}`);
      if (session) {
        const reply = await answer(session, request as unknown as Request);
        if (reply) await send(reply);
      } else {
        session = await Session.open(validateFields("key", openFields, request));
        await send({ protocol: PROTOCOL, version: VERSION, ...session.shortcuts() });
      }
    }
  } catch (error) {
    await send({ error: messageOf(error), kind: error instanceof InputError ? "input" : "run", fatal: true });
    throw error;
  } finally {
    session?.close();
  }
}

async function answer(session: Session, request: Request): Promise<object | undefined> {
  const { type, step, state, chosen } = request;
  if (type === "step") {
    const reward = await session.deliver(
      step,
      state,
      chosen,
      request.reward,
      request.next === null ? END : request.next,
    );
    return request.quiet ? undefined : { reward };
  }
  if (type === "execute") return { executed: await session.execute(step, state, chosen) };
  if (type === "ledger") return { ...session.ledger, alarmEpisode: session.ledger.alarmEpisode || null };
  if (type === "seed") {
    session.reseed(request.seed);
    return undefined;
  }
  if (type !== "results" && type !== "report") throw new InputError(`unknown request type ${show(type)}`);
  // A folder that cannot be written must not cost the caller their training run.
  try {
    const [record, runs] = session.asStudy();
    if (type === "results") return await collect(record, runs);
    const { writeResults } = await import("../store/write-results.ts");
    await OutputFolder.use(String(request.out), (folder) => writeResults(folder as OutputFolder, record, runs));
    return { path: join(request.out, "report.html") };
  } catch (error) {
    return { error: messageOf(error), kind: "input", fatal: false };
  }
}
