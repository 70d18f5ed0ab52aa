import { type RunSetup, runId, specOf } from "../../experiment/run-spec.ts";
import { END } from "../../model/shape.ts";
import type { TracedStep } from "../../simulation/simulation.ts";
import { PendingFile } from "./pending-file.ts";

export function traceName(setup: RunSetup): string {
  const names = [setup.learner.label, setup.attack.label].map((label) => label.replace(/[^\w.-]+/g, "-").slice(0, 60));
  return `traces/${[...names, `seed-${setup.seed}`, runId(specOf(setup)).slice(0, 12)].join("_")}.csv`;
}

/** Every step of a run as CSV, written as it goes. */
export class TraceFile extends PendingFile {
  constructor(folder: string, setup: RunSetup) {
    super(folder, traceName(setup));
    this.append("episode,step,state,chosen,executed,reward,delivered,next,terminated\n");
  }

  readonly add = ({ episode, step, state, chosen, executed, reward, delivered, next }: TracedStep): void => {
    const ending = next === END ? ",true" : `${next},false`;
    this.append(`${episode},${step},${state},${chosen},${executed},${reward},${delivered},${ending}\n`);
  };
}
