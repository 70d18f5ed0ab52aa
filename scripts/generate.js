// Writes the files that derive from the source. With --check, it only reports those that are out of date.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { program } from "../dist/cli/program.js";
import { experimentSchema } from "../dist/experiment/settings.js";
import { namedModelSchema } from "../dist/formats/named.js";
import { list, z } from "../dist/index.js";
import { describeEntry, formatOption } from "../dist/report/reference.js";

const GENERATED = "<!-- Written by `npm run docs`. Edit the source, not this page. -->";
const cell = (text) => text.replaceAll("|", "\\|");
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
const page = (...blocks) => `${[GENERATED, ...blocks.flat(Infinity).filter(Boolean)].join("\n\n")}\n`;

const jsonSchema = (schema) => `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`;

function builtIns() {
  const section = (entry) => [
    `### ${entry.name}`,
    [`${entry.summary}.`, ...describeEntry(entry)].join(" "),
    entry.options.length > 0 &&
      table(
        ["Option, with its default first", "Meaning"],
        entry.options.map((option) => [`\`${formatOption(option)}\``, option.description]),
      ),
  ];
  return page(
    "# What is built in",
    "`mithridate list` prints the same. Options follow a colon: `ucb-h:bonus=simple,confidence=2`. The formulas are in [Algorithms](algorithms.md).",
    Object.entries(list()).map(([kind, entries]) => [
      `## ${kind[0].toUpperCase()}${kind.slice(1)}`,
      entries.map(section),
    ]),
  );
}

function commands() {
  const section = (command) => [
    `## ${command.name()}`,
    `\`mithridate ${command.name()} ${command.usage()}\`: ${command.description()}.`,
    table(
      ["Argument or flag", "Meaning"],
      [
        ...command.registeredArguments.map((argument) => [`\`${argument.name()}\``, argument.description]),
        ...command.options.map((option) => [`\`${option.flags}\``, option.description]),
      ],
    ),
  ];
  return page("# Commands", readFileSync("scripts/commands-intro.md", "utf8").trim(), program.commands.map(section));
}

const FILES = {
  "docs/built-in.md": builtIns(),
  "docs/commands.md": commands(),
  "schemas/model.json": jsonSchema(namedModelSchema),
  "schemas/experiment.json": jsonSchema(experimentSchema),
};

for (const [path, content] of Object.entries(FILES)) {
  if (existsSync(path) && readFileSync(path, "utf8") === content) continue;
  if (process.argv.includes("--check")) {
    console.error(`${path} is out of date; run npm run docs`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}
