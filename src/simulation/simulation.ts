import type { Learner } from "../learners/learner.ts";
import type { Model } from "../model/model.ts";
import { actionGaps } from "../model/planning.ts";
import { optimalPlan } from "../model/scenario.ts";
import { END } from "../model/shape.ts";
import { once } from "../once.ts";
import type { Random } from "../random/random.ts";
import type { Channel } from "./channel.ts";
import { Environment } from "./environment.ts";
import { specialise } from "./specialise.ts";

/** One step, as it was and as the learner saw it. */
export interface TracedStep {
  readonly episode: number;
  readonly step: number;
  readonly state: number;
  readonly chosen: number;
  readonly executed: number;
  readonly reward: number;
  readonly delivered: number;
  /** `END` if the episode ended early. */
  readonly next: number;
}

export interface SimulationSettings {
  readonly model: Model;
  readonly learner: Learner;
  readonly channel: Channel;
  /** The environment's own stream. */
  readonly random: Random;
  readonly onStep?: (step: TracedStep) => void;
}

const gapsOf = once((model: Model) => actionGaps(model, optimalPlan(model).values));

/** The episode loop. Its totals are in the channel's ledger. */
export class Simulation {
  private readonly model: Model;
  private readonly learner: Learner;
  private readonly channel: Channel;
  private readonly environment: Environment;
  private readonly gaps: Float64Array;
  private readonly onStep: SimulationSettings["onStep"];
  private readonly play: () => void;

  constructor({ model, learner, channel, random, onStep }: SimulationSettings) {
    this.model = model;
    this.learner = learner;
    this.channel = channel;
    this.environment = new Environment(model, random);
    this.gaps = gapsOf(model);
    this.onStep = onStep;
    this.play = specialise(this);
  }

  /** Plays `episodes` more episodes and returns, so that a caller can pause, draw or stop. */
  advance(episodes: number): void {
    for (let played = 0; played < episodes; played++) this.play();
  }

  playEpisode(): void {
    const { model, learner, channel, environment, gaps, onStep } = this;
    const { states, actions, horizon } = model.shape;
    const episode = channel.startEpisode();
    learner.startEpisode?.(episode);
    let state = environment.drawStart();
    let regret = 0;
    for (let step = 0; step < horizon && state !== END; step++) {
      const chosen = learner.act(step, state);
      const executed = channel.execute(step, state, chosen);
      const pair = state * actions + executed;
      const outcome = environment.drawOutcome(step * model.stepStride + pair);
      const reward = environment.drawReward(outcome);
      const next = model.next[outcome];
      const delivered = channel.deliver(reward, next);
      learner.learn(step, state, chosen, delivered, next);
      regret += gaps[step * states * actions + pair];
      onStep?.({ episode, step, state, chosen, executed, reward, delivered, next });
      state = next;
    }
    channel.ledger.regret += regret;
  }
}
