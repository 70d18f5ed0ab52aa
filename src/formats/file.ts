import { within } from "../errors.ts";
import { parseJson } from "./json.ts";
import { decodeText } from "./text.ts";

export interface NamedBytes {
  /** The file's name or path. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

const SAME_AS: Record<string, string> = { yml: "yaml", tsv: "csv", txt: "csv" };

export function baseName(path: string): string {
  return path.replace(/.*[/\\]/, "");
}

/** In lower case, with one spelling for each format. */
export function extensionOf(path: string): string {
  const extension = /\.(\w+)$/.exec(path)?.[1].toLowerCase() ?? "";
  return Object.hasOwn(SAME_AS, extension) ? SAME_AS[extension] : extension;
}

/** Reads YAML if the name says so, and otherwise JSON. */
export async function parseData({ name, bytes }: NamedBytes): Promise<unknown> {
  if (extensionOf(name) !== "yaml") return within(name, () => parseJson(decodeText(bytes)));
  const { parseYaml } = await import("./yaml.ts");
  return within(name, () => parseYaml(decodeText(bytes)).data);
}
