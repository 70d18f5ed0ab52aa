import { type Study, scenariosOf } from "../experiment/study.ts";
import type { RunOutcome } from "./play.ts";
import { Player, type PlayerOptions } from "./player.ts";

export interface PlayedRun {
  /** Its index among the study's conditions. */
  readonly condition: number;
  readonly seed: number;
  readonly outcome: RunOutcome;
}

/** How far the workers may get ahead of a slow run. It bounds memory. */
const LOOK_AHEAD = 512;

/** Plays a study, and gives its runs in a fixed order, whichever finishes first. */
export async function* playStudy(study: Study, options: PlayerOptions): AsyncGenerator<PlayedRun> {
  const { conditions, seeds } = study;
  const episodes = seeds * conditions.reduce((sum, condition) => sum + condition.episodes, 0);
  const player = new Player({ scenarios: scenariosOf(study), runs: conditions.length * seeds, episodes }, options);
  const underWay: Promise<PlayedRun>[] = [];
  try {
    for (const [index, condition] of conditions.entries()) {
      for (let seed = 0; seed < seeds; seed++) {
        const run = player.obtain({ ...condition, seed }).then((outcome) => ({ condition: index, seed, outcome }));
        // A failure is raised when its turn comes.
        run.catch(() => {});
        if (underWay.push(run) >= LOOK_AHEAD) yield await (underWay.shift() as Promise<PlayedRun>);
      }
    }
    for (const run of underWay) yield await run;
    options.onProgress?.(1);
  } finally {
    player.close();
  }
}
