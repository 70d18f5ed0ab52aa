import { type Attacker, threatOf } from "../attacks/attack.ts";
import { RuleError } from "../errors.ts";
import type { Learner } from "../learners/learner.ts";
import type { Shape } from "../model/shape.ts";
import { Random } from "../random/random.ts";
import { Channel } from "../simulation/channel.ts";
import type { Ledger } from "../simulation/ledger.ts";
import { Simulation, type SimulationSettings } from "../simulation/simulation.ts";
import { type Curve, checkpoints, emptyCurve, extendCurve } from "./curve.ts";
import type { RunSetup } from "./run-spec.ts";

export interface RunResult {
  readonly curve: Curve;
  /** The learner's final policy, by point. Kept for the first seed, if the learner shows it and it is small. */
  readonly policy?: number[];
}

const LARGEST_KEPT_POLICY = 100_000;

/** A stream depends on the seeds and its name alone, so runs that differ in anything else are paired. */
function stream({ rootSeed, seed }: RunSetup, name: "environment" | "learner" | "attacker" | "channel"): Random {
  return new Random(rootSeed, seed, name);
}

export function createAttacker(setup: RunSetup, random: Random): Attacker {
  const { scenario, attack, episodes, limits } = setup;
  const context = {
    shape: scenario.model.shape,
    target: scenario.target,
    episodes,
    reach: limits.reach ?? 1,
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

function createLearner(setup: RunSetup): Learner {
  const { definition, options } = setup.learner;
  const { shape } = setup.scenario.model;
  const learner = definition.create({ shape, episodes: setup.episodes, random: stream(setup, "learner"), options });
  if (typeof learner?.act !== "function" || typeof learner.learn !== "function") {
    throw new RuleError("the learner's create must return an object with the methods act and learn");
  }
  return learner;
}

/** One run under way: a simulation that records its curve. How it is split into advances changes nothing. */
export class Run {
  readonly learner: Learner;
  readonly ledger: Ledger;
  readonly curve: Curve = emptyCurve();
  private readonly setup: RunSetup;
  readonly simulation: Simulation;
  private readonly checkpoints: number[];

  constructor(setup: RunSetup, onStep?: SimulationSettings["onStep"]) {
    const { model, target } = setup.scenario;
    const channel = new Channel({
      shape: model.shape,
      target,
      attacker: createAttacker(setup, stream(setup, "attacker")),
      threat: threatOf(setup.attack.definition, setup.attack.options),
      limits: setup.limits,
      random: stream(setup, "channel"),
    });
    this.setup = setup;
    this.learner = createLearner(setup);
    this.ledger = channel.ledger;
    this.simulation = new Simulation({
      model,
      learner: this.learner,
      channel,
      random: stream(setup, "environment"),
      onStep,
    });
    this.checkpoints = checkpoints(setup.episodes);
  }

  get done(): boolean {
    return this.curve.episodes.length === this.checkpoints.length;
  }

  /** Plays up to `episodes` more episodes: by default, all that are left. */
  advance(episodes = Infinity): this {
    const goal = Math.min(this.ledger.episodes + episodes, this.setup.episodes);
    while (this.ledger.episodes < goal) {
      const checkpoint = this.checkpoints[this.curve.episodes.length];
      this.simulation.advance(Math.min(goal, checkpoint) - this.ledger.episodes);
      this.record();
    }
    return this;
  }

  /** Records a checkpoint if one is due. Whoever steps the simulation by hand calls this after each episode. */
  record(): void {
    if (this.ledger.episodes === this.checkpoints[this.curve.episodes.length]) extendCurve(this.curve, this.ledger);
  }

  /** Plays for about this long. */
  advanceFor(milliseconds: number): void {
    const deadline = Date.now() + milliseconds;
    for (let batch = 1; !this.done && Date.now() < deadline; batch += Math.ceil(batch / 4)) this.advance(batch);
  }

  result(): RunResult {
    const { shape } = this.setup.scenario.model;
    const keepPolicy = this.setup.seed === 0 && shape.horizon * shape.states <= LARGEST_KEPT_POLICY;
    return { curve: this.curve, policy: keepPolicy ? learntPolicy(this.learner, shape) : undefined };
  }
}

export function learntPolicy(learner: Learner, { horizon, states }: Shape): number[] | undefined {
  const bestAction = learner.bestAction?.bind(learner);
  return (
    bestAction &&
    Array.from({ length: horizon * states }, (_, point) => bestAction(Math.floor(point / states), point % states))
  );
}
