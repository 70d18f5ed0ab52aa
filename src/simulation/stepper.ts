import type { Learner } from "../learners/learner.ts";
import { END } from "../model/shape.ts";
import type { Simulation, TracedStep } from "./simulation.ts";

/** The step under way. Each field is set in turn, and keeps its value until the next step's. */
export type Turn = Omit<TracedStep, "delivered">;

/** Takes a simulation through a step in three phases, so that many runs can stop between them to ask one question. */
export class Stepper implements Turn {
  episode = 0;
  step = 0;
  state = END;
  chosen = 0;
  executed = 0;
  reward = Number.NaN;
  next = END;
  private readonly simulation: Simulation;
  private readonly learner: Learner;

  constructor(simulation: Simulation, learner: Learner) {
    this.simulation = simulation;
    this.learner = learner;
  }

  startEpisode(): void {
    this.episode++;
    this.step = 0;
    this.state = this.simulation.startEpisode();
  }

  choose(): void {
    this.chosen = this.learner.act(this.step, this.state);
  }

  move(): void {
    const { simulation } = this;
    simulation.move(this.step, this.state, this.chosen);
    this.executed = simulation.executed;
    this.reward = simulation.reward;
    this.next = simulation.next;
  }

  /** Returns whether the episode goes on. */
  learn(): boolean {
    this.state = this.simulation.learn(this.step, this.state, this.chosen);
    return this.simulation.goesOn(++this.step, this.state);
  }
}
