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

/** The step under way. Each field is set in turn, and keeps its value until the next step's. */
export type Turn = Omit<TracedStep, "delivered">;

/**
 * The episode loop. Its totals are in the channel's ledger.
 * A step has three phases, so that many runs can stop between them to ask another process one question together.
 */
export class Simulation implements Turn {
  episode = 0;
  step = 0;
  state = END;
  chosen = 0;
  executed = 0;
  reward = Number.NaN;
  next = END;
  onStep: SimulationSettings["onStep"];
  private readonly model: Model;
  private readonly learner: Learner;
  private readonly channel: Channel;
  private readonly environment: Environment;
  private readonly gaps: Float64Array;
  private play: (() => void) | undefined;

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
    const { play } = this;
    for (let played = 0; played < episodes; played++) {
      if (play) play();
      else this.playEpisode();
    }
  }

  /** Makes later episodes about twice as fast, for some tens of milliseconds of compiling. */
  specialise(): void {
    this.play ??= specialise(this);
  }

  playEpisode(): void {
    this.startEpisode();
    do {
      this.choose();
      this.move();
    } while (this.learn());
  }

  startEpisode(): void {
    this.episode = this.channel.startEpisode();
    this.learner.startEpisode?.(this.episode);
    this.step = 0;
    // A continuing task goes on from where its last step led.
    if (this.model.shape.discount === undefined || this.state === END) this.state = this.environment.drawStart();
  }

  choose(): void {
    this.chosen = this.learner.act(this.step, this.state);
  }

  move(): void {
    const { model, environment, channel, step, state } = this;
    const executed = channel.execute(step, state, this.chosen);
    const pair = state * model.shape.actions + executed;
    const outcome = environment.drawOutcome(step * model.stepStride + pair);
    this.executed = executed;
    this.reward = environment.drawReward(outcome);
    this.next = channel.redirect(step, state, this.chosen, model.next[outcome]);
    channel.ledger.regret += this.gaps[step * model.shape.states * model.shape.actions + pair];
  }

  /** Returns whether the episode goes on. */
  learn(): boolean {
    const { episode, step, state, chosen, executed, reward, next } = this;
    const delivered = this.channel.deliver(step, state, chosen, executed, reward, next);
    this.learner.learn(step, state, chosen, delivered, next);
    this.onStep?.({ episode, step, state, chosen, executed, reward, delivered, next });
    this.state = next;
    return ++this.step < this.model.shape.horizon && next !== END;
  }
}
