import Papa from "papaparse";
import { type ColumnType, columnType, type FlatRow } from "./tidy-tables.ts";

/** Text as one cell. If a spreadsheet would run it as a formula, it gets an apostrophe in front. */
function csvText(text: string): string {
  return Papa.unparse([[text]], { escapeFormulae: true });
}

/** Writes rows of one shape as lines of CSV. Real numbers always have a point, so that a reader types them as real. */
export class CsvLines {
  readonly header: string;
  private readonly columns: { name: string; type: ColumnType; lastText?: unknown; lastCell: string }[];

  constructor(first: FlatRow, holds: "runs" | "means") {
    this.columns = Object.keys(first).map((name) => ({ name, type: columnType(name, holds), lastCell: "" }));
    this.header = `${Object.keys(first).join()}\n`;
  }

  line(row: FlatRow): string {
    const cells = this.columns.map((column) => {
      const value = row[column.name];
      if (value === null || value === undefined || Number.isNaN(value)) return "";
      if (column.type !== "text")
        return column.type === "real" && Number.isSafeInteger(value) ? `${value}.0` : String(value);
      // Labels repeat down a table, and quoting is the slow part.
      if (value !== column.lastText) [column.lastText, column.lastCell] = [value, csvText(String(value))];
      return column.lastCell;
    });
    return `${cells.join()}\n`;
  }
}

export function toCsv(rows: readonly FlatRow[], holds: "runs" | "means"): string {
  if (rows.length === 0) return "";
  const lines = new CsvLines(rows[0], holds);
  return lines.header + rows.map((row) => lines.line(row)).join("");
}
