import { within } from "../../errors.ts";
import { type ChoiceInput, choose } from "../../input/choice.ts";
import { createModel } from "../create-model.ts";
import type { ModelOverrides } from "../description.ts";
import type { Model } from "../model.ts";
import { bandit } from "./bandit.ts";
import { chain } from "./chain.ts";
import { cliffWalking } from "./cliff-walking.ts";
import type { ModelDefinition } from "./definition.ts";
import { frozenLake } from "./frozen-lake.ts";
import { hallway } from "./hallway.ts";
import { patrol } from "./patrol.ts";
import { randomModel } from "./random.ts";
import { recommender } from "./recommender.ts";
import { riverSwim } from "./river-swim.ts";
import { actionWitness, offTargetWitness, rewardWitness } from "./witnesses.ts";

export const MODELS: readonly ModelDefinition[] = [
  patrol,
  recommender,
  riverSwim,
  frozenLake,
  cliffWalking,
  randomModel,
  bandit,
  chain,
  hallway,
  rewardWitness,
  offTargetWitness,
  actionWitness,
];

/** Makes a model from its name and options, such as `random:states=10,seed=3`. */
export function builtInModel(input: ChoiceInput<ModelDefinition>, overrides: ModelOverrides = {}): Model {
  const { definition, options, label } = choose("model", MODELS, input);
  return within(`model ${label}`, () =>
    createModel({ ...definition.create(options, overrides), name: label }, overrides),
  );
}
