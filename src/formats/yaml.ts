import { type Document, LineCounter, parseDocument } from "yaml";
import { InputError, messageOf } from "../errors.ts";

/** YAML is for writing by hand, and is read about fifty times more slowly than JSON. */
const LARGEST_YAML_CHARACTERS = 4_000_000;

export interface ParsedYaml {
  readonly data: unknown;
  readonly document: Document;
  readonly lines: LineCounter;
}

export function parseYaml(text: string): ParsedYaml {
  if (text.length > LARGEST_YAML_CHARACTERS) throw new InputError("YAML is limited to 4 MB; use JSON or CSV for more");
  const lines = new LineCounter();
  const document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    lineCounter: lines,
    merge: true,
    prettyErrors: false,
    logLevel: "silent",
  });
  const [fault] = document.errors;
  if (fault) throw new InputError(`line ${lines.linePos(fault.pos[0]).line}: not valid YAML: ${fault.message}`);
  try {
    return { data: document.toJS({ maxAliasCount: 10_000 }), document, lines };
  } catch (error) {
    throw new InputError(`not valid YAML: ${messageOf(error)}`);
  }
}
