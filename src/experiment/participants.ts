// Making the attacker and the defended learner of one run.
import type { Attacker } from "../attacks/attack.ts";
import type { Watch } from "../defences/defence.ts";
import { RuleError } from "../errors.ts";
import type { Learner, LearnerTable, Tuning } from "../learners/learner.ts";
import { turnLength } from "../learners/parts/common-options.ts";
import { Random } from "../random/random.ts";
import type { RunSetup } from "./run-spec.ts";

/** A stream depends on the seeds and its name alone, so runs that differ in anything else are paired. */
export function stream({ rootSeed, seed }: RunSetup, name: string): Random {
  return new Random(rootSeed, seed, name);
}

export function createAttacker(setup: RunSetup, random: Random, learner?: LearnerTable): Attacker {
  const { scenario, attack, episodes, limits } = setup;
  const context = {
    shape: scenario.model.shape,
    target: scenario.target,
    episodes,
    reach: limits.reach ?? 1,
    maxChange: limits.maxChange,
    turnLength: turnLength(episodes, setup.learner.options),
    learner,
    random,
    options: attack.options,
  };
  const { definition } = attack;
  const attacker =
    definition.knows === "model"
      ? definition.create({ ...context, scenario, prepared: setup.prepared })
      : definition.create(context);
  if (typeof attacker !== "object" || attacker === null) throw new RuleError("the attack's create returned no object");
  return attacker;
}

/** The learner inside its defences. `createInner` makes the learner itself. */
export function defend(setup: RunSetup, watch: Watch, createInner: (tuning: Tuning) => Learner): Learner {
  const { shape } = setup.scenario.model;
  const streams = setup.defences.map((_, index) => stream(setup, `defence ${index}`));
  const create = (index: number, tuning: Tuning): Learner => {
    if (index === setup.defences.length) return checked("learner", createInner(tuning));
    const { definition, options } = setup.defences[index];
    const createLearner = (more?: Tuning): Learner => create(index + 1, { ...tuning, ...more });
    return checked(
      "defence",
      definition.create({ shape, episodes: setup.episodes, random: streams[index], options, watch, createLearner }),
    );
  };
  return create(0, {});
}

function checked(kind: string, learner: Learner): Learner {
  if (typeof learner?.act === "function" && typeof learner.learn === "function") return learner;
  throw new RuleError(`the ${kind}'s create must return an object with the methods act and learn`);
}
