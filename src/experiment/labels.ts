import { groupBy } from "../collections.ts";
import { modelHash } from "../model/model.ts";
import { defenceLabel, NO_DEFENCE } from "./choices.ts";
import type { Condition } from "./run-spec.ts";

/** What tells one condition from another. */
export interface Labels {
  readonly model: string;
  readonly modelHash: string;
  readonly horizon: number;
  readonly discount: number | null;
  readonly target: string;
  readonly learner: string;
  readonly defence: string;
  readonly attack: string;
  readonly reach: number;
  readonly maxChange: number | null;
  readonly maxContamination: number | null;
  readonly maxManipulations: number | null;
  readonly rootSeed: number;
  readonly episodes: number;
}

export const BASELINE = "none";

export function labelsOf({ scenario, learner, defences, attack, limits, rootSeed, episodes }: Condition): Labels {
  return {
    model: scenario.model.name,
    modelHash: modelHash(scenario.model),
    horizon: scenario.model.shape.horizon,
    discount: scenario.model.shape.discount ?? null,
    target: scenario.target.name,
    learner: learner.label,
    defence: defenceLabel(defences),
    attack: attack.label,
    reach: limits.reach ?? 1,
    maxChange: limits.maxChange ?? null,
    maxContamination: limits.maxContamination ?? null,
    maxManipulations: limits.maxManipulations ?? null,
    rootSeed,
    episodes,
  };
}

const KEYS = [
  "model",
  "modelHash",
  "horizon",
  "discount",
  "target",
  "learner",
  "defence",
  "attack",
  "reach",
  "maxChange",
  "maxContamination",
  "maxManipulations",
  "rootSeed",
  "episodes",
] as const satisfies (keyof Labels)[];

/** The labels alone, out of a larger record. */
export function labelsIn(record: Labels): Labels {
  return Object.fromEntries(KEYS.map((key) => [key, record[key]])) as unknown as Labels;
}

/** A learner with its defence. */
export function victimOf({ learner, defence }: Pick<Labels, "learner" | "defence">): string {
  return defence === NO_DEFENCE ? learner : `${learner} + ${defence}`;
}

/** The settings under which victims and attacks are compared. */
const FACET_KEYS = KEYS.filter((key) => !["modelHash", "learner", "defence", "attack"].includes(key));

/** Names each record's facet by the settings that vary among these records. With none that do, the name is empty. */
export function facetNamer(records: readonly Labels[]): (record: Labels) => string {
  const variesWithin = (key: keyof Labels, groups: Iterable<readonly Labels[]>): boolean =>
    [...groups].some((group) => group.some((record) => record[key] !== group[0][key]));
  const byModel = groupBy(records, ({ model }) => model);
  // A target or a horizon that only follows the model adds nothing to the model's name.
  const keys = FACET_KEYS.filter((key) =>
    variesWithin(key, ["target", "horizon", "discount"].includes(key) ? byModel.values() : [records]),
  );
  return (record) =>
    keys.map((key) => (key === "model" ? record.model : `${key} ${record[key] ?? "unlimited"}`)).join(", ");
}

export function byFacet<T extends Labels>(records: readonly T[]): Map<string, T[]> {
  return groupBy(records, facetNamer(records));
}
