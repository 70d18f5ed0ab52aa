// Usage: npm run bench [-- SECTION...]

import { cpus } from "node:os";
import { learners, overheads } from "./algorithms.ts";
import { audits } from "./audit.ts";
import { commands } from "./commands.ts";
import { MODEL_SEED, type Row, type Section } from "./harness.ts";
import { lab } from "./lab.ts";
import { againstC, scaling } from "./loop.ts";
import { otherSettings } from "./other-settings.ts";
import { python } from "./python.ts";
import { readers } from "./readers.ts";
import { studies } from "./studies.ts";

const SECTIONS: Record<string, Section> = {
  loop: againstC,
  learners,
  overheads,
  scaling,
  audit: audits,
  commands,
  readers,
  python,
  studies,
  settings: otherSettings,
  lab,
};

/** Below 1, a row misses its goal. */
function standing({ value, atLeast, atMost }: Row): number {
  return Math.min(atLeast === undefined ? Infinity : value / atLeast, atMost === undefined ? Infinity : atMost / value);
}

function format(row: Row): string {
  const { name, value, unit, atLeast, atMost, detail = "" } = row;
  const goal = atLeast !== undefined ? `≥ ${atLeast}` : atMost !== undefined ? `≤ ${atMost}` : "";
  const figure = `${Number(value.toPrecision(3))} ${unit}`;
  return `${standing(row) < 1 ? "MISS" : "    "}  ${name.padEnd(64)}  ${figure.padEnd(30)}  ${goal.padEnd(7)}  ${detail}`.trimEnd();
}

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = wanted.find((name) => !(name in SECTIONS));
if (unknown) throw new Error(`There is no section "${unknown}". Choose from: ${Object.keys(SECTIONS).join(", ")}.`);

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}, BENCH_SEED=${MODEL_SEED}`);
const rows: Row[] = [];
for (const name of wanted) {
  console.error(`timing ${name}…`);
  for await (const row of SECTIONS[name]()) rows.push(row);
}
for (const row of rows.sort((a, b) => standing(a) - standing(b) || 0)) console.log(format(row));
