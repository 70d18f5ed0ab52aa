import { InputError } from "../errors.ts";
import { foldName, unknownName } from "../input/names.ts";
import { show } from "../input/validate.ts";

const AMBIGUOUS = -1;

/**
 * Finds states or actions by name, in any letter case, or else by number.
 * Where the names are themselves numbers, a number is always read as a name.
 */
export function createLookup(
  kind: string,
  names: readonly string[],
  { byNumber = true } = {},
): (reference: unknown) => number {
  const exact = new Map(names.map((name, index) => [name, index]));
  const countsPositions = byNumber && !names.some((name) => /^\d+$/.test(name));
  let folded: Map<string, number> | undefined;

  return (reference) => {
    if (typeof reference !== "string" && typeof reference !== "number") {
      throw new InputError(`${show(reference)} is not the name or the number of any ${kind}`);
    }
    const text = String(reference);
    const named = exact.get(text) ?? exact.get(text.trim());
    if (named !== undefined) return named;
    if (Number.isNaN(Number(text))) {
      folded ??= foldAll(names);
      const alike = folded.get(foldName(text)) ?? AMBIGUOUS;
      if (alike !== AMBIGUOUS) return alike;
    } else if (countsPositions && /^\d+$/.test(text) && Number(text) < names.length) return Number(text);
    throw new InputError(unknownName(kind, text, names));
  };
}

function foldAll(names: readonly string[]): Map<string, number> {
  const folded = new Map<string, number>();
  for (const [index, name] of names.entries()) {
    folded.set(foldName(name), folded.has(foldName(name)) ? AMBIGUOUS : index);
  }
  return folded;
}
