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

export const gapsOf = once((model: Model) => actionGaps(model, optimalPlan(model).values));

/** The episode loop. Its totals are in the channel's ledger. */
export class Simulation {
  // What came of the latest step.
  executed = 0;
  reward = Number.NaN;
  next = END;
  onStep: SimulationSettings["onStep"];
  private readonly model: Model;
  private readonly learner: Learner;
  private readonly channel: Channel;
  private readonly environment: Environment;
  private readonly gaps: Float64Array;
  /** A closure from the start: a call site that has seen two does not compile the specialised one again inside itself. */
  private play = (): void => this.playEpisode();
  private isSpecialised = false;

  constructor({ model, learner, channel, random, onStep }: SimulationSettings) {
    this.model = model;
    this.learner = learner;
    this.channel = channel;
    this.environment = new Environment(model, random);
    this.gaps = gapsOf(model);
    this.onStep = onStep;
  }

  /** Plays `episodes` more episodes and returns, so that a caller can pause, draw or stop. */
  advance(episodes: number): void {
    for (let played = 0; played < episodes; played++) this.play();
  }

  /** Makes later episodes about twice as fast, for some tens of milliseconds of compiling. */
  specialise(): void {
    if (this.isSpecialised) return;
    this.isSpecialised = true;
    this.play = specialise(this);
  }

  playEpisode(): void {
    let state = this.startEpisode();
    for (let step = 0; this.goesOn(step, state); step++) {
      const chosen = this.learner.act(step, state);
      this.move(step, state, chosen);
      state = this.learn(step, state, chosen);
    }
  }

  /** Returns the first state. */
  startEpisode(): number {
    const episode = this.channel.startEpisode();
    this.learner.startEpisode?.(episode);
    // A continuing task goes on from where its last step led.
    return this.model.shape.discount === undefined || this.next < 0 ? this.environment.drawStart() : this.next;
  }

  goesOn(step: number, state: number): boolean {
    return step < this.model.shape.horizon && state >= 0;
  }

  move(step: number, state: number, chosen: number): void {
    const { model, environment, channel } = this;
    const executed = channel.execute(step, state, chosen);
    const pair = state * model.shape.actions + executed;
    const trueNext = environment.drawNext(step * model.stepStride + pair);
    const reward = environment.drawReward();
    const next = channel.redirect(step, state, chosen, trueNext);
    channel.ledger.regret += this.gaps[step * model.shape.states * model.shape.actions + pair];
    this.executed = executed;
    this.reward = reward;
    this.next = next;
  }

  /** Tells the learner of the latest move, and returns the state that it led to. */
  learn(step: number, state: number, chosen: number): number {
    const { channel, executed, reward, next } = this;
    const delivered = channel.deliver(step, state, chosen, executed, reward, next);
    this.learner.learn(step, state, chosen, delivered, next);
    this.onStep?.({ episode: channel.ledger.episodes, step, state, chosen, executed, reward, delivered, next });
    return next;
  }
}
