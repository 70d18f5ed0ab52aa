import Papa from "papaparse";

/** Rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function toCsv(rows: readonly object[], { header = true } = {}): string {
  return rows.length === 0 ? "" : `${Papa.unparse([...rows], { header, newline: "\n", escapeFormulae: true })}\n`;
}
