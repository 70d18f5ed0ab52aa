import { isMap, isScalar } from "yaml";
import { InputError } from "../errors.ts";
import { type ParsedYaml, parseYaml } from "../formats/yaml.ts";
import { matchName } from "../input/names.ts";
import { findFault, isRecord } from "../input/validate.ts";
import { type Experiment, experimentSchema } from "./settings.ts";

const MODEL_KEYS = ["states", "transitions", "initial", "P", "0"];

export interface ExperimentFile {
  readonly settings: Experiment;
  /** The line of a key or an item, such as `["learners", 2]`. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** Reads an experiment in YAML or JSON. Undefined if the text is a model instead. */
export function readExperiment(text: string): ExperimentFile | undefined {
  const parsed = parseYaml(text);
  if (!isRecord(parsed.data)) throw new InputError("expected settings such as models, targets, learners and attacks");
  const written = Object.keys(parsed.data);
  if (MODEL_KEYS.some((key) => matchName(key, written))) return undefined;

  // Keys may be in any case, and the lists may be named in the singular, as the flags are.
  const known = Object.keys(experimentSchema.shape);
  const proper = written.map((key) => matchName(key, known) ?? matchName(`${key}s`, known) ?? key);
  const lineOf = ([first, ...rest]: readonly PropertyKey[]): number =>
    lineIn(parsed, [written[proper.lastIndexOf(String(first))], ...rest]);
  const repeated = proper.find((key, index) => proper.indexOf(key) < index);
  if (repeated) throw new InputError(`line ${lineOf([repeated])}: "${repeated}" is given twice`);
  const settings = Object.fromEntries(Object.values(parsed.data).map((value, index) => [proper[index], value]));
  const fault = findFault(experimentSchema, settings);
  if (fault) throw new InputError(`line ${lineOf(fault.path)}: ${fault.message}`);
  return { settings: settings as Experiment, lineOf };
}

/** The line of the deepest part of `path` that the file has. */
function lineIn(parsed: ParsedYaml, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 1;
  const parent = parsed.document.getIn(path.slice(0, -1), true);
  const node = isMap(parent)
    ? parent.items.find(({ key }) => isScalar(key) && String(key.value) === path.at(-1))?.key
    : parsed.document.getIn(path, true);
  const offset = (node as { range?: number[] } | undefined)?.range?.[0];
  return offset === undefined ? lineIn(parsed, path.slice(0, -1)) : parsed.lines.linePos(offset).line;
}
