import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../errors.ts";
import type { RunOutcome } from "../../experiment/run.ts";
import type { RunSpec } from "../../experiment/run-spec.ts";
import type { Page } from "../../report/page.tsx";
import { VERSION } from "../../version.ts";
import { causeOf, writing } from "../files.ts";
import { lockFolder } from "./lock.ts";
import { PendingFile, SCRATCH } from "./pending-file.ts";
import { FORMAT, failureName, MARKER, runName, StoredResults } from "./stored-results.ts";

/** Every name that any command writes at the top of a folder. */
const OUR_NAMES =
  /^(runs|traces|charts|certificates|(study|audit|teach|poisoned-model)\.json|(report|audit|reproduce)\.html|(runs|summary|curves|mean-curves|comparisons|failures|poisoned-log)\.(csv|parquet|md|tex))$/;

/** The folder under `--out`. Stored runs are only ever added; pages and tables are drawn again from them. */
export class OutputFolder extends StoredResults {
  /** Lends `work` the folder, or nothing if there is no path, and keeps other processes out meanwhile. */
  static async use<T>(path: string | undefined, work: (folder: OutputFolder | undefined) => Promise<T>): Promise<T> {
    if (path === undefined) return work(undefined);
    const folder = new OutputFolder(path);
    folder.refuseIfForeign();
    const unlock = lockFolder(path);
    const clearScratch = (): void => rmSync(join(path, SCRATCH), { recursive: true, force: true });
    try {
      clearScratch();
      writing(path, () => mkdirSync(join(path, SCRATCH)));
      if (!folder.has(MARKER)) folder.writeJson(MARKER, { format: FORMAT });
      return await work(folder);
    } finally {
      clearScratch();
      unlock();
    }
  }

  /** A failure is kept only to be reported. The run is tried again next time. */
  storeRun(id: string, spec: RunSpec, outcome: RunOutcome): void {
    this.writeJson("error" in outcome ? failureName(id) : runName(id), { version: VERSION, spec, ...outcome });
  }

  open(name: string): PendingFile {
    return new PendingFile(this.path, name);
  }

  write(name: string, text: string): string {
    const file = this.open(name);
    file.append(text);
    return file.finish();
  }

  writeJson(name: string, value: unknown): void {
    this.write(name, `${JSON.stringify(value)}\n`);
  }

  remove(name: string): void {
    rmSync(join(this.path, name), { force: true });
  }

  /** Writes `NAME.html` and its charts, in place of that page's earlier charts. */
  writePage(name: string, { html, charts }: Page): string {
    for (const file of this.has("charts") ? readdirSync(join(this.path, "charts")) : []) {
      if (file.startsWith(`${name}-`) && file.endsWith(".svg")) this.remove(`charts/${file}`);
    }
    for (const { id, svg } of charts) this.write(`charts/${name}-${id}.svg`, svg);
    return this.write(`${name}.html`, html);
  }

  private refuseIfForeign(): void {
    try {
      const isNew = existsSync(this.path) && !this.has(MARKER);
      const foreign = isNew && readdirSync(this.path).find((name) => OUR_NAMES.test(name));
      if (foreign) throw new Error(`it already holds "${foreign}", which mithridate did not write`);
      mkdirSync(this.path, { recursive: true });
    } catch (error) {
      throw new InputError(`cannot use ${this.path} for output: ${causeOf(error)}`);
    }
  }
}
