import { distance } from "fastest-levenshtein";
import { InputError } from "../errors.ts";

const MOST_LISTED = 14;

/** Makes `Reward_range`, `reward-range` and `rewardRange` the same word. */
export function foldName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The one known name that `name` spells, allowing for letter case and word separators. */
export function matchName(name: string, known: readonly string[]): string | undefined {
  if (known.includes(name)) return name;
  const folded = foldName(name);
  const matches = known.filter((candidate) => foldName(candidate) === folded);
  return matches.length === 1 ? matches[0] : undefined;
}

/** Like `matchName`, but refuses a name that it does not know. */
export function requireName(kind: string, name: string, known: readonly string[]): string {
  const match = matchName(name, known);
  if (match === undefined) throw new InputError(unknownName(kind, name, known));
  return match;
}

/** A message for an unknown name that offers the nearest known one. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const problem = `unknown ${kind} ${JSON.stringify(name)}.`;
  if (known.length === 0) return `${problem} There are none to choose from.`;
  const nearest = nearestName(name, known);
  const suggestion = nearest === undefined ? "" : ` Did you mean ${JSON.stringify(nearest)}?`;
  return `${problem}${suggestion} Choose from: ${listSome(known)}.`;
}

export function listSome(names: readonly string[]): string {
  const rest = names.length - MOST_LISTED;
  return names.slice(0, MOST_LISTED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

function nearestName(name: string, known: readonly string[]): string | undefined {
  const folded = foldName(name);
  let nearest: string | undefined;
  let least = Math.ceil(folded.length / 2);
  for (const candidate of known) {
    const edits = distance(folded, foldName(candidate));
    if (edits < least) [nearest, least] = [candidate, edits];
  }
  return nearest;
}
