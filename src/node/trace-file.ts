import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type RunSetup, runId, specOf } from "../experiment/run-spec.ts";
import { END } from "../model/shape.ts";
import type { TracedStep } from "../simulation/simulation.ts";
import { scratchPath, writing } from "./files.ts";

const HEADER = "episode,step,state,chosen,executed,reward,delivered,next,terminated\n";
const CHUNK_CHARACTERS = 1 << 20;

export function tracePath(folder: string, setup: RunSetup): string {
  const names = [setup.learner.label, setup.attack.label].map((label) => label.replace(/[^\w.-]+/g, "-").slice(0, 60));
  return join(folder, "traces", `${[...names, `seed-${setup.seed}`, runId(specOf(setup)).slice(0, 8)].join("_")}.csv`);
}

/** Every step of a run as CSV, written as it goes. The file takes its name only once it is whole. */
export class TraceFile {
  private readonly path: string;
  private readonly scratch: string;
  private pending = "";

  constructor(path: string) {
    this.path = path;
    this.scratch = scratchPath(path);
    writing(path, () => {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(this.scratch, HEADER);
    });
  }

  readonly add = ({ episode, step, state, chosen, executed, reward, delivered, next }: TracedStep): void => {
    const ending = next === END ? ",true" : `${next},false`;
    this.pending += `${episode},${step},${state},${chosen},${executed},${reward},${delivered},${ending}\n`;
    if (this.pending.length > CHUNK_CHARACTERS) this.flush();
  };

  finish(): void {
    this.flush();
    writing(this.path, () => renameSync(this.scratch, this.path));
  }

  discardIfUnfinished(): void {
    rmSync(this.scratch, { force: true });
  }

  private flush(): void {
    writing(this.path, () => appendFileSync(this.scratch, this.pending));
    this.pending = "";
  }
}
