// The settings, in the page's address.
import { unknownName } from "../src/input/names.ts";
import { DEFAULTS, type Field, type Problem, type Settings } from "./settings.ts";

/** A file that packs to more than this stays out of the address. */
const LONGEST_PACKED_FILE = 60_000;
const LARGEST_FILE_TRIED = 2e6;

const FIELDS = Object.keys(DEFAULTS) as Field[];

async function through(
  bytes: Uint8Array<ArrayBuffer>,
  stream: CompressionStream | DecompressionStream,
): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await new Response(new Blob([bytes]).stream().pipeThrough(stream)).arrayBuffer());
}

/** The address's fragment, and whether it holds all that is needed to repeat the run. */
export async function toLink(settings: Settings): Promise<{ fragment: string; isComplete: boolean }> {
  const query = new URLSearchParams(
    FIELDS.filter(
      (field) => settings[field] !== DEFAULTS[field] || (field === "target" && settings.model !== DEFAULTS.model),
    ).map((field) => [field, settings[field]]),
  );
  if (settings.file && settings.file.length <= LARGEST_FILE_TRIED) {
    const packed = await through(settings.file, new CompressionStream("deflate"));
    if (packed.length <= LONGEST_PACKED_FILE) query.set("file", btoa(String.fromCharCode(...packed)));
  }
  return { fragment: `#${query}`, isComplete: !settings.file || query.has("file") };
}

export async function fromLink(fragment: string): Promise<{ settings: Settings; problem?: Problem }> {
  const { file, ...given } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const refuse = (message: string) => ({
    settings: DEFAULTS,
    problem: { field: "model" as const, message: `The link cannot be used: ${message}` },
  });
  const unknown = Object.keys(given).find((key) => !FIELDS.includes(key as Field));
  if (unknown !== undefined) return refuse(unknownName("setting", unknown, FIELDS));
  // Another model has no poachers, but every model has a worst policy.
  const settings = { ...DEFAULTS, ...(given.model && { target: "worst" }), ...given };
  if (file === undefined) return { settings };
  try {
    if (file.length > 2 * LONGEST_PACKED_FILE) return refuse("the file in it is too large");
    const packed = Uint8Array.from(atob(file), (character) => character.charCodeAt(0));
    return { settings: { ...settings, file: await through(packed, new DecompressionStream("deflate")) } };
  } catch {
    return refuse("the file in it is damaged or cut short");
  }
}
