// A table for a paper or a README.
import type { TextTable } from "./text-table.ts";

const oneLine = (text: string): string => text.replace(/\s*\n\s*/g, " ").trim();

export function toMarkdown({ head, rows, wordColumns, caption }: TextTable): string {
  const text = (cell: string): string => oneLine(cell).replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |\n`;
  const rule = head.map((_, column) => (column < wordColumns ? "---" : "--:"));
  return (
    [head.map(text), rule, ...rows.map((row) => row.map(text))].map(line).join("") +
    (caption ? `\n${text(caption)}\n` : "")
  );
}

const LATEX: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "[": "{[}",
  "*": "{*}",
  "±": "$\\pm$",
  "–": "--",
};

/** It needs the package booktabs. */
export function toLatex({ head, rows, wordColumns, caption }: TextTable): string {
  const text = (cell: string): string =>
    oneLine(cell).replace(/[\\~^<>|[*±–&%$#_{}]/g, (character) => LATEX[character] ?? `\\${character}`);
  const line = (cells: readonly string[]): string => `${cells.map(text).join(" & ")} \\\\`;
  return [
    `% ${oneLine(caption ?? "")}`,
    `\\begin{tabular}{${head.map((_, column) => (column < wordColumns ? "l" : "r")).join("")}}`,
    "\\toprule",
    line(head),
    "\\midrule",
    ...rows.map(line),
    "\\bottomrule",
    "\\end{tabular}\n",
  ].join("\n");
}
