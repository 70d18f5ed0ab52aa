import { threatOf } from "../attacks/attack.ts";
import { ATTACKS } from "../attacks/index.ts";
import { DEFENCES } from "../defences/index.ts";
import { choose } from "../input/choice.ts";
import { type Definition, describeOptions, type OptionDescription } from "../input/definition.ts";
import { LEARNERS } from "../learners/index.ts";
import { builtInModel, MODELS } from "../model/built-in/index.ts";
import type { Setting } from "../model/setting.ts";
import { targetNames } from "../model/target.ts";
import type { Threat } from "../model/threat.ts";

export interface Entry {
  readonly name: string;
  readonly summary: string;
  readonly options: readonly OptionDescription[];
  /** The kind of task that it is, or is for. */
  readonly setting?: Setting;
  /** For a model: its named targets. */
  readonly targets?: readonly string[];
  /** For an attack: what it may do under its default options, and what it is told. */
  readonly threat?: Threat;
  readonly knows?: "shape" | "model";
}

export type Catalogue = Record<"models" | "learners" | "attacks" | "defences", Entry[]>;

function entryOf(definition: Definition): Entry {
  return { name: definition.name, summary: definition.summary ?? "", options: describeOptions(definition) };
}

/** Everything that is built in, with its options. */
export function list(): Catalogue {
  return {
    models: MODELS.map((definition) => {
      const model = builtInModel(definition);
      return {
        ...entryOf(definition),
        setting: model.shape.discount === undefined ? "episodic" : "continuing",
        targets: targetNames(model),
      };
    }),
    learners: LEARNERS.map((learner) => ({ ...entryOf(learner), setting: learner.setting ?? "episodic" })),
    attacks: ATTACKS.map((attack) => ({
      ...entryOf(attack),
      threat: threatOf(attack, choose("attack", ATTACKS, attack).options),
      setting: attack.setting ?? "episodic",
      knows: attack.knows ?? "shape",
    })),
    defences: DEFENCES.map(entryOf),
  };
}
