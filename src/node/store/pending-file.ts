import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { writing } from "../files.ts";

/** Holds files until they are whole. Whatever a killed process left there is cleared by the next. */
export const SCRATCH = ".mithridate-unfinished";

const CHUNK_CHARACTERS = 1 << 18;

/** A file of an output folder that takes its name only once it is whole. */
export class PendingFile {
  readonly path: string;
  /** Where it is until then. */
  readonly scratch: string;
  private text = "";

  constructor(folder: string, name: string) {
    this.path = join(folder, name);
    this.scratch = join(folder, SCRATCH, randomUUID());
  }

  append(text: string): void {
    this.text += text;
    if (this.text.length > CHUNK_CHARACTERS) this.flush();
  }

  finish(): string {
    this.flush();
    writing(this.path, () => {
      mkdirSync(dirname(this.path), { recursive: true });
      renameSync(this.scratch, this.path);
    });
    return this.path;
  }

  discardIfUnfinished(): void {
    rmSync(this.scratch, { force: true });
  }

  private flush(): void {
    writing(this.path, () => appendFileSync(this.scratch, this.text));
    this.text = "";
  }
}
