import { type Entry, list } from "../experiment/catalogue.ts";
import { requireName } from "../input/names.ts";
import { describeEntry, formatOption } from "../report/reference.ts";
import { print, printJson } from "./terminal.ts";

export default function listCommand(name: string | undefined, { json }: { json?: boolean }): void {
  const everything = Object.entries(list());
  const known = everything.flatMap(([kind, entries]) => [kind, ...entries.map((entry) => entry.name)]);
  const wanted = name === undefined ? undefined : requireName("name", name, known);
  const shown = everything
    .map(
      ([kind, entries]) => [kind, entries.filter((entry) => [undefined, kind, entry.name].includes(wanted))] as const,
    )
    .filter(([, entries]) => entries.length > 0);
  if (json) printJson(Object.fromEntries(shown));
  else print(...shown.flatMap(([kind, entries]) => [kind.toUpperCase(), ...entries.map(formatEntry)]));
}

function formatEntry(entry: Entry): string {
  const width = Math.max(...entry.options.map((option) => formatOption(option).length));
  const options = entry.options.map((option) => `  ${formatOption(option).padEnd(width)}  ${option.description}`);
  return [`${entry.name}: ${entry.summary}.`, ...describeEntry(entry).map((line) => `  ${line}`), ...options]
    .map((line) => `  ${line}`)
    .join("\n");
}
