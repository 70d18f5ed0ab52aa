import { z } from "zod";
import { InputError } from "../errors.ts";
import { requireName, unknownName } from "./names.ts";

export interface Fault {
  readonly path: readonly PropertyKey[];
  readonly message: string;
}

/** Checks `value` against `schema`, and refuses it with the place and the cause of its first fault. */
export function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, { error: explain });
  if (result.success) return result.data;
  throw new InputError(firstFault(result.error.issues).message);
}

export function findFault(schema: z.ZodType, value: unknown): Fault | undefined {
  const { error } = schema.safeParse(value, { error: explain });
  return error && firstFault(error.issues);
}

/** A misspelt key comes first, as it also makes the right one seem missing. In a union, the branch that fits best explains. */
function firstFault(issues: readonly z.core.$ZodIssue[], outer: readonly PropertyKey[] = []): Fault {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const path = [...outer, ...issue.path];
  if (issue.code === "invalid_union" && issue.message === UNEXPLAINED) {
    return firstFault(issue.errors.find((branch) => !branch.every(isWrongKind)) ?? issue.errors[0], path);
  }
  const place = path.length > 0 ? `${z.core.toDotPath(path)}: ` : "";
  return { path: issue.code === "unrecognized_keys" ? [...path, issue.keys[0]] : path, message: place + issue.message };
}

function isWrongKind(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return false;
  return issue.code === "invalid_type" || (issue.code === "invalid_union" && issue.errors.flat().every(isWrongKind));
}

/** Checks a record of named fields. Keys may be written in any case; an unknown one is refused with the nearest. */
export function validateFields<Fields extends z.ZodRawShape>(
  kind: string,
  fields: Fields,
  record: object,
): z.output<z.ZodObject<Fields>> {
  const known = Object.keys(fields);
  const renamed: Record<string, unknown> = {};
  for (const [written, value] of Object.entries(record)) {
    const key = requireName(kind, written, known);
    if (key in renamed) throw new InputError(`the ${kind} "${key}" is given twice`);
    const isOtherCase =
      typeof value === "string" &&
      !z.safeParse(fields[key], value).success &&
      z.safeParse(fields[key], value.trim().toLowerCase()).success;
    renamed[key] = isOtherCase ? value.trim().toLowerCase() : value;
  }
  return validate(z.object(fields), renamed);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value as it would be typed, cut short, for a message. */
export function show(value: unknown): string {
  const text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? String(value));
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

const UNEXPLAINED = "is not of any form that is allowed";

const TYPE_NAMES: Record<string, string> = {
  int: "a whole number",
  number: "a number",
  boolean: "true or false",
  string: "text",
  array: "a list",
  tuple: "a list",
  object: "a set of keys and values",
};

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  const found = `, not ${show(issue.input)}`;
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined
        ? "is missing"
        : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}${found}`;
    case "invalid_union":
      return UNEXPLAINED;
    case "unrecognized_keys":
      return unknownName("key", issue.keys[0], Object.keys((issue.inst as z.ZodObject).shape));
    case "invalid_value":
      return `must be one of ${issue.values.join(", ")}${found}`;
    case "too_small":
      if (typeof issue.input !== "number") return undefined;
      return `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${found}`;
    case "too_big":
      if (typeof issue.input !== "number") return undefined;
      return `must be ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${found}`;
    default:
      return undefined;
  }
}
