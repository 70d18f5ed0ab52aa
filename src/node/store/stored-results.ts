import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, within } from "../../errors.ts";
import type { StudyRecord } from "../../experiment/record.ts";
import type { RunOutcome } from "../../experiment/run.ts";
import { parseJson } from "../../formats/json.ts";
import { decodeText } from "../../formats/text.ts";
import { validate } from "../../input/validate.ts";
import { readInput } from "../files.ts";

export const FORMAT = 1;
export const MARKER = "mithridate.json";
export const STUDY = "study.json";

export const runName = (id: string): string => `runs/${id.slice(0, 2)}/${id}.json`;
export const failureName = (id: string): string => `runs/failed/${id}.json`;

const list = z.array(z.looseObject({}));
const studySchema = z.object({
  version: z.string(),
  scenarios: list,
  maps: list,
  conditions: z.array(z.object({ labels: z.looseObject({}), spec: z.looseObject({}), seeds: z.int().min(1) })).min(1),
});

/** A results folder, for reading. It need not exist yet. */
export class StoredResults {
  readonly path: string;

  constructor(path: string) {
    this.path = path;
    const format = this.has(MARKER) ? this.readJson(MARKER, z.object({ format: z.int() })).format : FORMAT;
    if (format !== FORMAT)
      throw new InputError(
        `${path} holds results in format ${format}, and this version reads format ${FORMAT}; upgrade mithridate`,
      );
  }

  has(name: string): boolean {
    return existsSync(join(this.path, name));
  }

  readStudy(): StudyRecord {
    if (!this.has(STUDY)) throw new InputError(`${this.path} holds no study; it should be the --out folder of a run`);
    return this.readJson(STUDY, studySchema) as unknown as StudyRecord;
  }

  /** The stored run, with the settings and the version that made it. */
  readRun(id: string): RunOutcome | undefined {
    const path = join(this.path, runName(id));
    const text = existsSync(path) ? readFileSync(path, "utf8") : "";
    // A power cut can leave a file with its name but not its content.
    if (text === "") return undefined;
    try {
      const stored = JSON.parse(text);
      if (stored.curve.episodes.at(-1) === stored.spec.episodes) return stored;
    } catch {
      // Reported below, as a file that parses but is not whole is.
    }
    throw new InputError(`the stored run ${path} is damaged; delete it, and it will be played again`);
  }

  readFailure(id: string): RunOutcome | undefined {
    return this.has(failureName(id)) ? this.readJson(failureName(id), z.object({ error: z.string() })) : undefined;
  }

  private readJson<T>(name: string, schema: z.ZodType<T>): T {
    const { name: path, bytes } = readInput(join(this.path, name));
    return within(path, () => validate(schema, parseJson(decodeText(bytes))));
  }
}
