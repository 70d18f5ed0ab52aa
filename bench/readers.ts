import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { loadModel, Random } from "mithridate";
import { dump } from "npyjs";
import { inFreshProcess, MODEL_SEED, measure, type Row, scratchFolder, type Usage } from "./harness.ts";

const ACTIONS = 5;
const SUCCESSORS = 4;

/** `[probability, next, reward]` by state and action. */
type Table = number[][][][];

function randomTable(outcomes: number): Table {
  const states = outcomes / ACTIONS / SUCCESSORS;
  const random = new Random(MODEL_SEED);
  const row = (): number[][] =>
    Array.from({ length: SUCCESSORS }, () => [1 / SUCCESSORS, random.below(states), random.below(100) / 100]);
  return Array.from({ length: states }, () => Array.from({ length: ACTIONS }, row));
}

const mapRows = <T>(table: Table, change: (outcome: number[], state: number, action: number) => T): T[][][] =>
  table.map((rows, state) => rows.map((row, action) => row.map((outcome) => change(outcome, state, action))));

const lines = (header: string, rows: string[][][]): string =>
  `${header}\n${rows.map((state) => state.flat().join("\n")).join("\n")}`;

/** Every next state is possible, so that there are about this many outcomes. */
function denseArrays(outcomes: number): { states: number; transitions: Float64Array; rewards: Float64Array } {
  const states = Math.round(Math.sqrt(outcomes / ACTIONS));
  return {
    states,
    transitions: new Float64Array(states * ACTIONS * states).fill(1 / states),
    rewards: new Float64Array(states * ACTIONS).fill(0.5),
  };
}

const WRITERS: Record<string, (outcomes: number) => string | Uint8Array> = {
  "outcomes.csv": (size) =>
    lines(
      "state,action,next,probability,reward",
      mapRows(randomTable(size), ([p, next, r], s, a) => `s${s},${a},s${next},${p},${r}`),
    ),
  "log.csv": (size) =>
    lines(
      "state,action,next,reward",
      mapRows(randomTable(size), ([, next, r], s, a) => `${s},${a},${next},${r}`),
    ),
  "gymnasium.json": (size) => JSON.stringify({ P: mapRows(randomTable(size), (outcome) => [...outcome, 0]) }),
  "named.json": (size) => {
    const rows = mapRows(randomTable(size), ([probability, next, reward]) => ({ probability, next, reward }));
    return JSON.stringify({ states: { ...rows.map((actions) => ({ ...actions })) } });
  },
  "dense.npz": (size) => {
    const { states, transitions, rewards } = denseArrays(size);
    return zipSync(
      {
        "P.npy": new Uint8Array(dump(transitions, [states, ACTIONS, states])),
        "R.npy": new Uint8Array(dump(rewards, [states, ACTIONS])),
      },
      { level: 1 },
    );
  },
};

export function timeReading(path: string): Promise<Usage> {
  return measure(() => loadModel(path, { horizon: 2, start: "uniform" }));
}

export async function writeSample(path: string, name: string, outcomes: number): Promise<null> {
  writeFileSync(path, WRITERS[name](outcomes));
  return null;
}

export function* readers(): Generator<Row> {
  const folder = scratchFolder();
  for (const name of Object.keys(WRITERS)) {
    const [million, tenMillion] = [1e6, 1e7].map((outcomes) => {
      inFreshProcess(import.meta.url, writeSample, join(folder, name), name, outcomes);
      return inFreshProcess(import.meta.url, timeReading, join(folder, name));
    });
    yield { name: `reading a million outcomes from ${name}`, value: million.seconds, unit: "s", atMost: 5 };
    const detail = `${Math.round(tenMillion.peakMegabytes)} MB`;
    yield {
      name: `reading ten million from ${name}`,
      value: tenMillion.seconds / million.seconds,
      unit: "× as long",
      atMost: 13,
      detail,
    };
  }
}
