import { InputError, within } from "../errors.ts";
import { type Definition, describeOptions } from "./definition.ts";
import { requireName } from "./names.ts";
import { isRecord, show, validateFields } from "./validate.ts";

/** A definition, with every option resolved. */
export interface Choice<D extends Definition> {
  readonly definition: D;
  readonly options: Record<string, unknown>;
  /** The name with its non-default options, as typed on the command line. */
  readonly label: string;
}

/** How users pick one: `"black-box:margin=0.5"`, their own definition, or either with an object of options. */
export type ChoiceInput<D extends Definition> =
  string | D | { readonly definition: string | D; readonly options?: Record<string, unknown> };

const LIST_SEPARATOR = "/";

export function choose<D extends Definition>(kind: string, catalogue: readonly D[], input: ChoiceInput<D>): Choice<D> {
  if (isRecord(input) && "definition" in input) {
    const [definition, options] = find(kind, catalogue, input.definition as string | D);
    return withOptions(kind, definition, { ...options, ...(input.options as object) });
  }
  return withOptions(kind, ...find(kind, catalogue, input as string | D));
}

/** The definition, and any options written after its name. */
function find<D extends Definition>(kind: string, catalogue: readonly D[], input: string | D): [D, object] {
  if (typeof input !== "string") return [checkDefinition(kind, catalogue, input), {}];
  const [name, optionText] = splitOnce(input, ":");
  const names = catalogue.map((definition) => definition.name);
  const definition = catalogue[names.indexOf(requireName(kind, name, names))];
  return [definition, within(`${kind} ${definition.name}`, () => parseOptions(definition, optionText))];
}

/** Splits at the first `separator`, and trims both sides. The second is empty if there is no separator. */
export function splitOnce(text: string, separator: string): [string, string] {
  const [head, ...rest] = text.split(separator);
  return [head.trim(), rest.join(separator).trim()];
}

/** Reads `a=1,b=2` as pairs of text. */
export function parsePairs(text: string): [string, string][] {
  const pairs = text.split(",").filter((pair) => pair.trim() !== "");
  return pairs.map((pair) => {
    const [key, value] = splitOnce(pair, "=");
    if (value === "") throw new InputError(`"${pair}" needs a value, as in NAME=VALUE; commas separate the pairs`);
    return [key, value];
  });
}

function checkDefinition<D extends Definition>(kind: string, catalogue: readonly D[], definition: D): D {
  if (!isRecord(definition) || typeof definition.name !== "string" || typeof definition.create !== "function") {
    throw new InputError(
      `the ${kind} must be a name, or an object with a name and a create function, not ${show(definition)}`,
    );
  }
  if (catalogue.some((builtIn) => builtIn.name === definition.name && builtIn !== definition)) {
    throw new InputError(`the name "${definition.name}" belongs to a built-in ${kind}; give yours another`);
  }
  return definition;
}

function withOptions<D extends Definition>(kind: string, definition: D, given: object): Choice<D> {
  const fields = definition.options ?? {};
  const options = within(`${kind} ${definition.name}`, () => validateFields("option", fields, given));
  const changed = Object.entries(options)
    .filter(([name, value]) => formatValue(value) !== formatValue(defaultOf(definition, name)))
    .map(([name, value]) => `${name}=${formatValue(value)}`);
  return { definition, options, label: definition.name + (changed.length > 0 ? `:${changed.join(",")}` : "") };
}

function defaultOf(definition: Definition, option: string): unknown {
  return describeOptions(definition).find(({ name }) => name === option)?.default;
}

export function formatValue(value: unknown): string {
  return Array.isArray(value) ? value.join(LIST_SEPARATOR) : String(value);
}

export function parseOptions(definition: Definition, text: string): Record<string, unknown> {
  const options: Record<string, unknown> = {};
  for (const [written, value] of parsePairs(text)) {
    const name = requireName("option", written, Object.keys(definition.options ?? {}));
    if (name in options) throw new InputError(`the option "${name}" is given twice`);
    options[name] = parseValue(value, describeOptions(definition).find((option) => option.name === name)?.type);
  }
  return options;
}

/** Text that is not of the type stays text, so that the schema can say what is wrong with it. */
function parseValue(text: string, type: string | undefined): unknown {
  if (type === "array") return text.split(LIST_SEPARATOR).map((item) => parseValue(item, "number"));
  if (type === "boolean" && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  if ((type === "number" || type === "integer") && text.trim() !== "" && !Number.isNaN(Number(text)))
    return Number(text);
  return text;
}
