import { threatOf } from "../attacks/attack.ts";
import type { Learner, LearnerTable } from "../learners/learner.ts";
import { NO_ACTION, type Shape } from "../model/shape.ts";
import { Channel } from "../simulation/channel.ts";
import type { Ledger } from "../simulation/ledger.ts";
import { Simulation, type SimulationSettings, type TracedStep } from "../simulation/simulation.ts";
import { type Curve, checkpoints, emptyCurve, extendCurve } from "./curve.ts";
import { createAttacker, defend, stream } from "./participants.ts";
import type { RunSetup } from "./run-spec.ts";

export interface RunResult {
  readonly curve: Curve;
  /** The learner's final policy, by point. Kept for the first seed, if the learner shows it and it is small. */
  readonly policy?: number[];
}

/** A run that fails is an outcome too, so that the others can go on. */
export type RunOutcome = RunResult | { readonly error: string };

/** Once a run has shown its pace, it is specialised if it will last long enough to repay that. */
const WARM_MILLISECONDS = 25;
const LONG_MILLISECONDS = 400;

const LARGEST_KEPT_POLICY = 100_000;

/** One run under way: a simulation that records its curve. How it is split into advances changes nothing. */
export class Run {
  readonly learner: Learner;
  readonly ledger: Ledger;
  readonly curve: Curve = emptyCurve();
  private readonly setup: RunSetup;
  readonly simulation: Simulation;
  private readonly checkpoints: number[];
  private milliseconds = 0;

  constructor(setup: RunSetup, onStep?: SimulationSettings["onStep"]) {
    const { model, target } = setup.scenario;
    const threat = threatOf(setup.attack.definition, setup.attack.options);
    let inner: Learner & LearnerTable;
    const sight: LearnerTable = {
      value: (state, action) => inner.value(state, action),
      nextRate: (state, action) => inner.nextRate(state, action),
    };
    const channel = new Channel({
      shape: model.shape,
      target,
      attacker: createAttacker(setup, stream(setup, "attacker"), threat.seesLearner ? sight : undefined),
      threat,
      limits: setup.limits,
      random: stream(setup, "channel"),
    });
    this.setup = setup;
    const { definition, options } = setup.learner;
    const context = { shape: model.shape, episodes: setup.episodes, random: stream(setup, "learner"), options };
    this.learner = defend(
      setup,
      channel.watch(() => this.simulation),
      (tuning) => {
        inner = definition.create(context, tuning) as typeof inner;
        return inner;
      },
    );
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
      const started = Date.now();
      this.simulation.advance(Math.min(goal, checkpoint) - this.ledger.episodes);
      this.record();
      this.milliseconds += Date.now() - started;
      const forecast = (this.milliseconds * this.setup.episodes) / this.ledger.episodes;
      if (this.milliseconds > WARM_MILLISECONDS && forecast > LONG_MILLISECONDS) this.simulation.specialise();
    }
    return this;
  }

  /** Plays one more episode, and returns its steps. */
  traceEpisode(): TracedStep[] {
    const steps: TracedStep[] = [];
    const { onStep } = this.simulation;
    this.simulation.onStep = (step) => steps.push(step) && onStep?.(step);
    this.advance(1);
    this.simulation.onStep = onStep;
    return steps;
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
  const policy = Array.from(
    { length: horizon * states },
    (_, point) => learner.bestAction?.(Math.floor(point / states), point % states) ?? NO_ACTION,
  );
  return policy.includes(NO_ACTION) ? undefined : policy;
}
