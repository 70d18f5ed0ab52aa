import type { TextTable } from "../report/text-table.ts";

export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

/** Prints paragraphs with a blank line between them. */
export function print(...paragraphs: string[]): void {
  console.log(paragraphs.filter(Boolean).join("\n\n"));
}

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) console.error(`note: ${note}`);
}

const BORDERS = [
  "top",
  "top-mid",
  "top-left",
  "top-right",
  "bottom",
  "bottom-mid",
  "bottom-left",
  "bottom-right",
  "left",
  "left-mid",
  "mid",
  "mid-mid",
  "right",
  "right-mid",
];

export async function formatTable({ head, rows, wordColumns, caption }: TextTable): Promise<string> {
  const { default: Table } = await import("cli-table3");
  const table = new Table({
    head: [...head],
    chars: { ...Object.fromEntries(BORDERS.map((border) => [border, ""])), middle: "  " },
    colAligns: head.map((_, column) => (column < wordColumns ? "left" : "right")),
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0 },
  });
  for (const row of rows) table.push([...row]);
  return table.toString().replace(/ +$/gm, "") + (caption ? `\n${caption}` : "");
}

/** Runs `work` with a progress bar on standard error, if that is a terminal. */
export async function withProgress<T>(work: (onProgress?: (share: number) => void) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar, Presets } = await import("cli-progress");
  // With `linewrap` it leaves the terminal's modes alone, so Ctrl-C has nothing to restore.
  const bar = new SingleBar(
    { format: "{bar} {percentage}%  {duration_formatted}", clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  try {
    return await work((share) => (bar.isActive ? bar.update(share) : bar.start(1, share)));
  } finally {
    bar.stop();
  }
}
