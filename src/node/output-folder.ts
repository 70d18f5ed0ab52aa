import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf, within } from "../errors.ts";
import type { RunResult } from "../experiment/run.ts";
import { type RunSpec, runId } from "../experiment/run-spec.ts";
import { decodeText, parseJson } from "../formats/json.ts";
import { validate } from "../input/validate.ts";
import type { Page } from "../report/page.tsx";
import { VERSION } from "../version.ts";
import { readInput, writeWhole } from "./files.ts";

const FORMAT = 1;
const MARKER = "mithridate.json";

/** Every name that any command writes at the top of a folder. */
const OUR_NAMES =
  /^(runs|traces|charts|certificates|audit\.json|(report|audit|reproduce)\.html|(runs|summary|curves)\.csv)$/;

/** The folder under `--out`. Stored runs are only ever added; pages and tables are drawn again from them. */
export class OutputFolder {
  readonly path: string;

  /** Opens the folder, or starts one. It refuses a folder where it would overwrite someone else's files. */
  constructor(path: string) {
    this.path = path;
    const marker = join(path, MARKER);
    if (existsSync(marker)) {
      const { format } = within(marker, () =>
        validate(z.object({ format: z.int() }), parseJson(decodeText(readInput(marker).bytes))),
      );
      if (format !== FORMAT) {
        throw new InputError(
          `${path} holds results in format ${format}, and this version reads format ${FORMAT}; upgrade mithridate`,
        );
      }
      return;
    }
    try {
      const foreign = existsSync(path) && readdirSync(path).find((name) => OUR_NAMES.test(name));
      if (foreign) throw new Error(`it already holds "${foreign}", which mithridate did not write`);
      writeWhole(marker, `${JSON.stringify({ format: FORMAT })}\n`);
    } catch (error) {
      throw new InputError(`cannot use ${path} for output: ${messageOf(error)}`);
    }
  }

  readRun(spec: RunSpec): RunResult | undefined {
    const path = this.runPath(spec);
    if (!existsSync(path)) return undefined;
    try {
      const { curve, policy } = JSON.parse(readFileSync(path, "utf8"));
      if (curve.episodes.at(-1) === spec.episodes) return { curve, policy };
    } catch {
      // Reported below, as a file that parses but is not this run is.
    }
    throw new InputError(`the stored run ${path} is damaged; delete it, and it will be played again`);
  }

  storeRun(spec: RunSpec, result: RunResult): void {
    const path = this.runPath(spec);
    if (!existsSync(path)) writeWhole(path, `${JSON.stringify({ version: VERSION, spec, ...result })}\n`);
  }

  write(name: string, content: string | Uint8Array): string {
    writeWhole(join(this.path, name), content);
    return join(this.path, name);
  }

  /** Writes `NAME.html` and its charts, in place of that page's earlier charts. */
  writePage(name: string, { html, charts }: Page): string {
    const folder = join(this.path, "charts");
    for (const file of existsSync(folder) ? readdirSync(folder) : []) {
      if (file.startsWith(`${name}-`) && file.endsWith(".svg")) rmSync(join(folder, file));
    }
    for (const { id, svg } of charts) writeWhole(join(folder, `${name}-${id}.svg`), svg);
    return this.write(`${name}.html`, html);
  }

  private runPath(spec: RunSpec): string {
    const id = runId(spec);
    return join(this.path, "runs", id.slice(0, 2), `${id}.json`);
  }
}
