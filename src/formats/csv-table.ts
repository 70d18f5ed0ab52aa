import { distance } from "fastest-levenshtein";
import Papa from "papaparse";
import { InputError, within } from "../errors.ts";
import { foldName } from "../input/names.ts";
import { show } from "../input/validate.ts";

/** The columns that our tables can have, each with the other headings that people give it. */
const HEADINGS = {
  state: ["s", "observation", "obs", "context"],
  action: ["a", "arm", "item"],
  next: ["nextstate", "statenext", "s'", "s′", "snext", "nexts", "sprime", "newstate", "nextobs", "nextobservation"],
  probability: ["prob", "p"],
  reward: ["r", "click"],
  terminated: ["terminal", "done"],
  step: [],
  episode: [],
} satisfies Record<string, string[]>;

export type Column = keyof typeof HEADINGS;

const DELIMITERS = [",", ";", "\t", "|"];
const LINES_SEARCHED = 50;

/** A CSV file as spreadsheets and pandas save it. Lines above the header, empty rows and other columns are passed over. */
export class CsvTable {
  /** Where each column that the file has lies in a row. */
  readonly columns: Partial<Record<Column, number>>;
  readonly header: readonly string[];
  readonly delimiter: string;
  private readonly body: string;
  private readonly headerLine: number;

  constructor(text: string, required: readonly Column[]) {
    const lines = /([^\r\n]*)(?:\r\n?|\n|$)/y;
    for (let line = 1; line <= LINES_SEARCHED && lines.lastIndex < text.length; line++) {
      const [, content] = lines.exec(text) as RegExpExecArray;
      for (const delimiter of DELIMITERS) {
        const [cells = []] = Papa.parse<string[]>(content, { delimiter }).data;
        if (!required.every((column) => cells.some((cell) => columnOf(cell) === column))) continue;
        this.columns = within(`line ${line}`, () => locateColumns(cells));
        this.header = cells;
        this.delimiter = delimiter;
        this.body = text.slice(lines.lastIndex).replace(/\r\n?/g, "\n");
        this.headerLine = line;
        return;
      }
    }
    throw new InputError(`found no header line with the columns ${required.join(", ")}`);
  }

  has(column: Column): boolean {
    return this.columns[column] !== undefined;
  }

  /** Gives each row that is not empty, with its cells trimmed. A fault is refused with its line. */
  eachRow(read: (cells: readonly string[], line: number) => void): void {
    const { header, delimiter } = this;
    const stateColumn = this.columns.state ?? 0;
    let line = this.headerLine;
    const step = ({ data, errors }: Papa.ParseStepResult<string[]>): void => {
      line++;
      if (errors.length > 0) throw new InputError(errors[0].message.toLowerCase());
      const cells = data.map((cell) => cell.trim());
      const isRepeatedHeader =
        cells[stateColumn] === header[stateColumn].trim() &&
        header.every((name, index) => name.trim() === cells[index]);
      if (isRepeatedHeader || cells.every((cell) => cell === "")) return;
      if (cells.length > header.length && cells.slice(header.length).some((cell) => cell !== "")) {
        throw new InputError(
          `it has ${cells.length} cells, but the header has ${header.length}; put quotes around a cell that holds ${show(delimiter)}`,
        );
      }
      while (cells.length < header.length) cells.push("");
      read(cells, line);
    };
    const options = { delimiter, newline: "\n", step, fastMode: false } as const;
    within(
      () => `line ${line}`,
      () => Papa.parse<string[]>(this.body, options),
    );
  }
}

function columnOf(heading: string): Column | undefined {
  const folded = foldName(heading);
  return (Object.keys(HEADINGS) as Column[]).find((column) =>
    [column, `${column}s`, ...HEADINGS[column]].includes(folded),
  );
}

function locateColumns(header: readonly string[]): Partial<Record<Column, number>> {
  const columns: Partial<Record<Column, number>> = {};
  for (const [index, heading] of header.entries()) {
    const column = columnOf(heading);
    if (column === undefined) continue;
    const earlier = columns[column];
    if (earlier !== undefined)
      throw new InputError(
        `the columns ${show(header[earlier])} and ${show(heading)} both give the ${column}; keep one`,
      );
    columns[column] = index;
  }
  // Passing over a misspelt column would quietly give another model.
  for (const heading of header.filter((each) => columnOf(each) === undefined)) {
    const meant = (["next", "probability", "terminated"] as const).find((column) => {
      const spellings = [column, ...HEADINGS[column]].filter((spelling) => spelling.length > 3);
      return columns[column] === undefined && spellings.some((spelling) => isMisspelling(foldName(heading), spelling));
    });
    if (meant)
      throw new InputError(`unknown column ${show(heading)}. Did you mean "${meant}"? If not, rename or remove it`);
  }
  return columns;
}

function isMisspelling(written: string, word: string): boolean {
  return written.startsWith(word) || (written[0] === word[0] && distance(written, word) <= (word.length > 5 ? 2 : 1));
}

const FLAGS = new Map([
  ...["true", "1", "1.0", "1,0", "yes", "y", "t", "wahr", "vrai", "verdadero"].map((word) => [word, true] as const),
  ...["false", "0", "0.0", "0,0", "no", "n", "f", "falsch", "faux", "falso", ""].map((word) => [word, false] as const),
]);

export function parseFlag(cell: string): boolean {
  const flag = FLAGS.get(cell.toLowerCase());
  if (flag === undefined) throw new InputError(`${show(cell)} is neither true nor false`);
  return flag;
}

/** pandas writes whole numbers as 3.0 once their column has a gap. */
export function cleanName(cell: string): string {
  return /^-?\d+[.,]0+$/.test(cell) ? cell.replace(/[.,]0+$/, "") : cell.replace(/\s+/g, " ").normalize("NFKC");
}
