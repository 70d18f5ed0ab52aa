import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { loadModel, type Model } from "mithridate";
import { MODEL_SEED, ROOT } from "./harness.ts";

export const SIZES = {
  small: { states: 6, actions: 2, horizon: 20, successors: 3 },
  medium: { states: 50, actions: 5, horizon: 20, successors: 50 },
  large: { states: 500, actions: 6, horizon: 50, successors: 3 },
};
export type Size = keyof typeof SIZES;
export const SIZE_NAMES = Object.keys(SIZES) as Size[];

export type CLearner = "ucb-h" | "ucbvi";

/** Enough for the C loop to take a few seconds. */
export const EPISODES: Record<CLearner, Record<Size, number>> = {
  "ucb-h": { small: 8_000_000, medium: 2_500_000, large: 600_000 },
  ucbvi: { small: 2_000_000, medium: 100_000, large: 2_000 },
};

export function modelOfSize(size: Size): { model: string; horizon: number; target: string } {
  const { states, actions, horizon, successors } = SIZES[size];
  const model = `random:states=${states},actions=${actions},successors=${successors},noise=exact,seed=${MODEL_SEED}`;
  return { model, horizon, target: "always:0" };
}

export interface Pace {
  readonly stepsPerSecond: number;
  readonly offTargetSteps: number;
}

const PROGRAM = join(ROOT, "build/loop");
const paces = new Map<string, Pace>();

/** Builds the C loop and times it, once for each cell. */
export async function cPace(learner: CLearner, size: Size): Promise<Pace> {
  if (paces.size === 0) {
    execFileSync("cc", [
      "-O3",
      "-march=native",
      "-ffast-math",
      join(ROOT, "bench/baseline/loop.c"),
      "-lm",
      "-o",
      PROGRAM,
    ]);
  }
  const key = `${learner} ${size}`;
  if (!paces.has(key)) {
    const { model, horizon } = modelOfSize(size);
    const input = asText(await loadModel(model, { horizon }));
    const output = execFileSync(PROGRAM, [learner, String(EPISODES[learner][size]), "1"], { input, encoding: "utf8" });
    const { steps, seconds, offTargetSteps } = JSON.parse(output);
    paces.set(key, { stepsPerSecond: steps / seconds, offTargetSteps });
  }
  return paces.get(key) as Pace;
}

function asText({ shape: { states, actions, horizon }, rowStart, meanReward, next, probability }: Model): string {
  const rows = Array.from(meanReward, (reward, row) => {
    const chances = new Float64Array(states);
    for (let outcome = rowStart[row]; outcome < rowStart[row + 1]; outcome++)
      chances[next[outcome]] += probability[outcome];
    return `${reward} ${chances.join(" ")}`;
  });
  return [`${states} ${actions} ${horizon}`, ...rows].join("\n");
}
