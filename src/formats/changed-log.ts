import Papa from "papaparse";
import { openTransitionTable } from "./csv-model.ts";
import type { Column } from "./csv-table.ts";

/** Text that a spreadsheet would run. A signed number is not that. */
const FORMULA = /^(?![+-]?[\d.,]+(e[+-]?\d+)?$)[=+\-@\t\r]/i;

/** The log with other rewards, and its own columns, separator and decimal mark. A row whose reward is undefined stays as it was. */
export function withRewards(text: string, rewardOf: (row: number) => number | undefined): string {
  const table = openTransitionTable(text);
  const at = (table.columns as Record<Column, number>).reward;
  const { delimiter } = table;
  let usesCommas = false;
  table.eachRow((cells) => {
    usesCommas ||= /,(\d{1,2}|\d{4,})$|^-?0,/.test(cells[at]);
  });
  const chunks: string[] = [];
  let rows = [[...table.header]];
  const flush = (): void => {
    chunks.push(Papa.unparse(rows, { delimiter, newline: "\n", escapeFormulae: FORMULA }), "\n");
    rows = [];
  };
  let row = 0;
  table.eachRow((cells) => {
    if (rows.length === 10_000) flush();
    const reward = rewardOf(row++);
    // A last zero keeps 1,234 from being read as a thousand and more.
    const written = usesCommas
      ? String(reward)
          .replace(/\.\d{3}$/, (digits) => `${digits}0`)
          .replace(".", ",")
      : String(reward);
    rows.push(reward === undefined ? [...cells] : cells.with(at, written));
  });
  flush();
  return chunks.join("");
}
