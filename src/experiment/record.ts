import { InputError } from "../errors.ts";
import { type PackedModel, packModel } from "../formats/packed.ts";
import { type ScenarioFacts, scenarioFacts } from "../model/facts.ts";
import type { Scenario } from "../model/scenario.ts";
import { VERSION } from "../version.ts";
import { type Labels, labelsOf } from "./labels.ts";
import { type ConditionSpec, conditionId, conditionSpec } from "./run-spec.ts";
import { type Study, scenariosOf } from "./study.ts";

/** Squares beyond which a map cannot be read. */
export const LARGEST_MAP = 1600;
const MOST_MAPS = 8;

/** What it takes to draw a scenario again. */
export interface StoredMap {
  readonly modelHash: string;
  readonly target: string;
  readonly model: PackedModel;
  readonly policy: readonly number[];
}

/** A study's resolved settings, as plain JSON: all that its tables and its page need, besides the runs. */
export interface StudyRecord {
  /** The product's version. */
  readonly version: string;
  readonly scenarios: readonly ScenarioFacts[];
  readonly conditions: readonly { readonly labels: Labels; readonly spec: ConditionSpec; readonly seeds: number }[];
  readonly maps: readonly StoredMap[];
}

export function recordOf(study: Study): StudyRecord {
  const scenarios = scenariosOf(study);
  const drawable = scenarios.filter(({ model }) => model.grid && model.shape.states <= LARGEST_MAP);
  return {
    version: VERSION,
    scenarios: scenarios.map(scenarioFacts),
    conditions: study.conditions.map((condition) => ({
      labels: labelsOf(condition),
      spec: conditionSpec(condition),
      seeds: study.seeds,
    })),
    maps: drawable.slice(0, MOST_MAPS).map(storedMap),
  };
}

function storedMap(scenario: Scenario): StoredMap {
  const { modelHash, target } = scenarioFacts(scenario);
  return { modelHash, target, model: packModel(scenario.model), policy: Array.from(scenario.target.policy) };
}

/** The union of several studies, such as the shards of one. Rows that share a name must share their settings too. */
export function mergeRecords(records: readonly StudyRecord[]): StudyRecord {
  const conditions = new Map<string, StudyRecord["conditions"][number]>();
  for (const condition of records.flatMap((record) => record.conditions)) {
    const { modelHash: _hash, ...names } = condition.labels;
    const earlier = conditions.get(JSON.stringify(names));
    if (earlier && conditionId(earlier.spec) !== conditionId(condition.spec)) {
      throw new InputError(
        `these folders cannot be merged: ${names.learner} under ${names.attack} on ${names.model} was played with different models, targets or code`,
      );
    }
    conditions.set(JSON.stringify(names), { ...condition, seeds: Math.max(condition.seeds, earlier?.seeds ?? 0) });
  }
  const distinct = <T extends { modelHash: string; target: string }>(items: T[]): T[] => [
    ...new Map(items.map((item) => [`${item.modelHash} ${item.target}`, item])).values(),
  ];
  return {
    version: records[0].version,
    scenarios: distinct(records.flatMap((record) => record.scenarios)),
    conditions: [...conditions.values()],
    maps: distinct(records.flatMap((record) => record.maps)),
  };
}
