/** A table of text, for the terminal or a page. */
export interface TextTable {
  readonly head: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** How many of the first columns are words. The rest are figures. */
  readonly wordColumns: number;
  readonly caption?: string;
}

export type Columns<Row> = Record<string, (row: Row) => string>;

export function tableOf<Row>(
  rows: readonly Row[],
  words: Columns<Row>,
  figures: Columns<Row>,
  caption?: string,
): TextTable {
  const columns = { ...words, ...figures };
  return {
    head: Object.keys(columns),
    rows: rows.map((row) => Object.values(columns).map((cell) => cell(row))),
    wordColumns: Object.keys(words).length,
    caption,
  };
}

/** Keeps the first rows of a long table, and says where the rest are. */
export function shortened(table: TextTable, most: number, file: string): TextTable {
  if (table.rows.length <= most) return table;
  return {
    ...table,
    rows: table.rows.slice(0, most),
    caption: `These are the first ${most} of ${table.rows.length} rows; ${file} has them all. ${table.caption}`,
  };
}
