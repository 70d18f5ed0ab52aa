import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, messageOf } from "../../errors.ts";
import { hexDigest } from "../../hash.ts";
import { distPath } from "../paths.ts";

/** The default export of a user's TypeScript or JavaScript file. It can import "mithridate" wherever it lies. */
export async function importDefault(path: string): Promise<unknown> {
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, {
    fsCache: false,
    interopDefault: false,
    alias: { mithridate: fileURLToPath(distPath("index.js")) },
  });
  let module: { default?: unknown };
  try {
    module = await jiti.import(resolve(path));
  } catch (error) {
    throw new InputError(`cannot load ${path}: ${messageOf(error)}`);
  }
  if (module.default === undefined) throw new InputError(`${path} has no default export`);
  return module.default;
}

const RELATIVE_IMPORT = /(?:from|import|require)\s*\(?\s*["'](\.{1,2}\/[^"']+)["']/g;
const ENDINGS = ["", ".ts", ".js", ".mts", ".mjs", "/index.ts", "/index.js"];

/** A hash of a module and of the files that it imports by relative path, so that an edit to any of them shows. */
export function sourceHash(path: string): string {
  const files = new Set([resolve(path)]);
  const sources: string[] = [];
  for (const file of files) {
    sources.push(readFileSync(file, "utf8"));
    for (const [, relative] of sources[sources.length - 1].matchAll(RELATIVE_IMPORT)) {
      const stem = resolve(dirname(file), relative);
      const candidates = [...ENDINGS.map((ending) => stem + ending), stem.replace(/js$/, "ts")];
      const found = candidates.find((candidate) => existsSync(candidate) && statSync(candidate).isFile());
      if (found) files.add(found);
    }
  }
  return hexDigest(sources).slice(0, 16);
}
