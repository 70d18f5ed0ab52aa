import { InputError } from "../errors.ts";
import { type ChoiceInput, choose } from "../input/choice.ts";
import { type Definition, describeOptions } from "../input/definition.ts";
import { foldName } from "../input/names.ts";
import { MOST_CONDITIONS, MOST_RUNS } from "./settings.ts";

/** Each setting's values. */
export type Axes<Point> = { readonly [Key in keyof Point]: readonly Point[Key][] };

export function listOf<T>(values: T | readonly T[]): T[] {
  return [...new Set(Array.isArray(values) ? values : [values])] as T[];
}

export function gridSize(axes: Axes<Record<string, unknown>>): number {
  return Object.values(axes).reduce((size, values) => size * values.length, 1);
}

/** Every combination, with the last setting changing fastest. */
export function expand<Point>(axes: Axes<Point>): Point[] {
  checkGridSize(gridSize(axes as Axes<Record<string, unknown>>), 1);
  return Object.entries<readonly unknown[]>(axes).reduce(
    (points, [key, values]) => points.flatMap((point) => values.map((value) => ({ ...point, [key]: value }))),
    [{}] as Point[],
  );
}

export function checkGridSize(combinations: number, seeds: number): void {
  const count = (value: number): string => value.toLocaleString("en");
  if (combinations > MOST_CONDITIONS) {
    throw new InputError(
      `the grid has ${count(combinations)} combinations or more, and the limit is ${count(MOST_CONDITIONS)}`,
    );
  }
  if (combinations * seeds > MOST_RUNS)
    throw new InputError(`that is ${count(combinations * seeds)} runs, and the limit is ${count(MOST_RUNS)}`);
}

/** One input for each combination of the options that were given as lists. */
export function expandOptions<D extends Definition>(
  kind: string,
  catalogue: readonly D[],
  input: ChoiceInput<D>,
): ChoiceInput<D>[] {
  if (typeof input !== "object" || input === null || !("definition" in input) || !input.options) return [input];
  const described = describeOptions(
    typeof input.definition === "string" ? choose(kind, catalogue, input.definition).definition : input.definition,
  );
  const takesList = (name: string): boolean =>
    described.some((option) => foldName(option.name) === foldName(name) && option.type === "array");
  const axes = Object.entries(input.options).map(([name, value]) => {
    const isOneList = takesList(name) && Array.isArray(value) && !value.some(Array.isArray);
    if (Array.isArray(value) && value.length === 0)
      throw new InputError(`the ${kind}'s option ${name} must list one or more values`);
    return [name, isOneList ? [value] : listOf(value)];
  });
  return expand<Record<string, unknown>>(Object.fromEntries(axes)).map((options) => ({
    definition: input.definition,
    options,
  }));
}
