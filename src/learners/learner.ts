import type { z } from "zod";
import type { Definition, OptionsOf } from "../input/definition.ts";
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
  create(context: LearnerContext<OptionsOf<Fields>>): Learner;
}

/** Types a learner's options from their schemas. */
export function defineLearner<Fields extends z.ZodRawShape>(
  definition: LearnerDefinition<Fields>,
): LearnerDefinition<Fields> {
  return definition;
}
