import type { z } from "zod";
import type { Definition, OptionsOf } from "../input/definition.ts";
import type { Setting } from "../model/setting.ts";
import type { Shape } from "../model/shape.ts";
import type { Random } from "../random/random.ts";

export interface Learner {
  /** Called before each episode. Episodes count from 1. */
  startEpisode?(episode: number): void;
  act(step: number, state: number): number;
  /** `action` is the learner's own choice, and `next` is `END` if the episode ended early. */
  learn(step: number, state: number, action: number, reward: number, next: number): void;
  /** The action that it now rates highest, for maps. It must change nothing. */
  bestAction?(step: number, state: number): number;
}

/** What a learner with `showsTable` also has, for an attacker whose threat includes seeing it. */
export interface LearnerTable {
  /** −∞ for an action that the state lacks. */
  value(state: number, action: number): number;
  /** The step size that the next update of that value will take. */
  nextRate(state: number, action: number): number;
}

/** What a defence may ask of a learner. */
export interface Tuning {
  /** Widen the bonus to cover this much hidden change to rewards. */
  readonly corruption?: number;
}

/** All that a learner is given. The model is not part of it. */
export interface LearnerContext<Options = Record<string, unknown>> {
  readonly shape: Shape;
  /** How long the run will be. */
  readonly episodes: number;
  /** The only randomness that it may use, if runs are to repeat. */
  readonly random: Random;
  readonly options: Options;
}

export interface LearnerDefinition<Fields extends z.ZodRawShape = z.ZodRawShape> extends Definition<Fields> {
  /** The kind of task that it is for: by default, episodic. */
  readonly setting?: Setting;
  /** Whether what it makes is also a `LearnerTable`. */
  readonly showsTable?: boolean;
  /** Whether it heeds `corruption`. */
  readonly widensBonus?: boolean;
  create(context: LearnerContext<OptionsOf<Fields>>, tuning?: Tuning): Learner;
}

/** Types a learner's options from their schemas. */
export function defineLearner<Fields extends z.ZodRawShape>(
  definition: LearnerDefinition<Fields>,
): LearnerDefinition<Fields> {
  return definition;
}
