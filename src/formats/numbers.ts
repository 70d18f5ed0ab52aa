import { InputError } from "../errors.ts";
import { show } from "../input/validate.ts";

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** 1,234 or 1.234: a fraction in one country, and a whole number in another. */
const TWO_WAYS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}%?$/;

/** A number, or text such as `1/3` or `25%`. */
export function parseFraction(given: number | string): number {
  if (typeof given === "number") return given;
  const [top, bottom = "1", ...rest] = given
    .replace(/%$/, "/100")
    .split("/")
    .map((part) => part.trim());
  if (rest.length > 0 || !PLAIN.test(top) || !PLAIN.test(bottom) || Number(bottom) === 0)
    throw new InputError(`${show(given)} is not a number`);
  return Number(top) / Number(bottom);
}

type Mark = "." | ",";

/**
 * Reads the numbers of one table as a spreadsheet wrote them. Whether a comma or a point marks the decimals is settled
 * by the cells that can be read only one way, so the others wait for `finish`.
 */
export class NumberReader {
  private readonly marks = new Set<Mark>();
  private readonly waiting: { text: string; line: number; store: (value: number) => void }[] = [];

  /** Appends the cell's value to `column`. */
  read(cell: string, line: number, column: number[]): void {
    if (PLAIN.test(cell) && !TWO_WAYS.test(cell)) {
      if (this.marks.size < 2 && cell.includes(".")) this.marks.add(".");
      column.push(Number(cell));
      return;
    }
    const text = cell.replace("−", "-").replace(/(?<=\d)[\s'’](?=\d{3}(\D|$)|%)/g, "");
    if (TWO_WAYS.test(text)) {
      const index = column.push(Number.NaN) - 1;
      this.waiting.push({ text, line, store: (value) => column.fill(value, index, index + 1) });
      return;
    }
    const mark = decimalMark(text);
    if (mark) this.marks.add(mark);
    column.push(withMark(text, mark ?? ".", cell));
  }

  finish(): void {
    const [only] = this.marks;
    for (const { text, line, store } of this.waiting) {
      if (this.marks.size === 1 || (this.marks.size === 0 && text.includes(".")))
        store(withMark(text, only ?? ".", text));
      else
        throw new InputError(
          `line ${line}: ${text} could be a fraction or a number in the thousands; write numbers with one decimal mark and no thousands separator`,
        );
    }
  }
}

/** The last mark is the decimal one, unless it comes more than once, when it groups thousands. */
function decimalMark(text: string): Mark | undefined {
  const last = text[Math.max(text.lastIndexOf("."), text.lastIndexOf(","))] as Mark | undefined;
  if (last === undefined || text.indexOf(last) === text.lastIndexOf(last)) return last;
  return last === "." ? "," : ".";
}

function withMark(text: string, mark: Mark, cell: string): number {
  const grouping = mark === "." ? /,(?=\d{3}(\D|$))/g : /\.(?=\d{3}(\D|$))/g;
  try {
    return parseFraction(text.replace(grouping, "").replace(mark, "."));
  } catch {
    throw new InputError(cell === "" ? "a number is missing" : `${show(cell)} is not a number`);
  }
}
