import { InputError } from "../../errors.ts";
import { type Study, scenariosOf } from "../../experiment/study.ts";
import type { FinishedRun } from "../../report/collect.ts";
import { Player, type PlayerOptions } from "./player.ts";

export interface Shard {
  /** From 0. */
  readonly index: number;
  readonly count: number;
}

const WHOLE: Shard = { index: 0, count: 1 };

/** How far the workers may get ahead of a slow run. It bounds memory. */
const LOOK_AHEAD = 1024;

export function parseShard(text: string | undefined): Shard {
  if (text === undefined) return WHOLE;
  const [which, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).slice(1).map(Number);
  if (!(which >= 1 && which <= count))
    throw new InputError(`the shard must be I/N, with I from 1 to N, such as 2/8, not "${text}"`);
  return { index: which - 1, count };
}

/** A study's runs in order. Shards take them in turn, so that each gets its share of the slow ones. */
export function* runsOf(
  { conditions, seeds }: Study,
  { index, count }: Shard,
): Generator<Omit<FinishedRun, "outcome">> {
  for (let run = index; run < conditions.length * seeds; run += count)
    yield { condition: Math.floor(run / seeds), seed: run % seeds };
}

/** Plays a study, and gives its runs in a fixed order, whichever finishes first. */
export async function* playStudy(
  study: Study,
  { shard = WHOLE, ...options }: PlayerOptions & { shard?: Shard },
): AsyncGenerator<FinishedRun> {
  const { conditions, seeds } = study;
  const episodes = (seeds * conditions.reduce((sum, condition) => sum + condition.episodes, 0)) / shard.count;
  const player = await Player.open(
    { scenarios: scenariosOf(study), runs: Math.ceil((conditions.length * seeds) / shard.count), episodes },
    options,
  );
  const underWay: Promise<FinishedRun>[] = [];
  try {
    for (const { condition, seed } of runsOf(study, shard)) {
      const run = player.obtain({ ...conditions[condition], seed }).then((outcome) => ({ condition, seed, outcome }));
      // A failure is raised when its turn comes.
      run.catch(() => {});
      if (underWay.push(run) >= LOOK_AHEAD) yield await (underWay.shift() as Promise<FinishedRun>);
    }
    for (const run of underWay) yield await run;
    options.onProgress?.(1);
  } finally {
    await player.close();
  }
}
