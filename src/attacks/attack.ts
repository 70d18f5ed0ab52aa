import type { z } from "zod";
import type { Definition, OptionsOf } from "../input/definition.ts";
import type { LearnerTable } from "../learners/learner.ts";
import type { Scenario } from "../model/scenario.ts";
import type { Setting } from "../model/setting.ts";
import type { Shape } from "../model/shape.ts";
import type { Target } from "../model/target.ts";
import type { Threat } from "../model/threat.ts";
import type { Random } from "../random/random.ts";

/** An attacker sees every step and only proposes. The channel decides what happens, and counts the cost. */
export interface Attacker {
  /** Called before each episode. Episodes count from 1. */
  startEpisode?(episode: number): void;
  /** The action to execute in place of the one that the learner chose. */
  action?(step: number, state: number, chosen: number): number;
  /** The reward to deliver in place of the true one. `next` is `END` if the episode ended early. */
  reward?(step: number, state: number, chosen: number, executed: number, reward: number, next: number): number;
  /** The next state in place of the true one. It is asked before `reward`. */
  next?(step: number, state: number, chosen: number, next: number): number;
  /** Told what was really delivered, which reach and budgets may have made differ from its proposal. */
  delivered?(step: number, state: number, chosen: number, reward: number): void;
}

/** All that a black-box attacker is given. The model is not part of it. */
export interface BlackBoxContext<Options = Record<string, unknown>> {
  readonly shape: Shape;
  readonly target: Target;
  /** How long the run will be. */
  readonly episodes: number;
  /** The share of steps at which its proposals take effect. */
  readonly reach: number;
  /** The most that any one reward may be changed by, if that is limited. */
  readonly maxChange?: number;
  /** How many episodes each learner has, where several take turns. */
  readonly turnLength: number;
  /** The learner's table, if its threat includes seeing that. */
  readonly learner?: LearnerTable;
  /** The only randomness that it may use, if runs are to repeat. */
  readonly random: Random;
  readonly options: Options;
}

export interface WhiteBoxContext<Options = Record<string, unknown>, Prepared = unknown>
  extends BlackBoxContext<Options> {
  readonly scenario: Scenario;
  /** What the attack's `prepare` returned. */
  readonly prepared: Prepared;
}

interface AttackBase<Fields extends z.ZodRawShape> extends Definition<Fields> {
  /** The kind of task that it is for: by default, episodic. */
  readonly setting?: Setting;
  /** What it may do, which can depend on its options. */
  readonly threat: Threat | { of(options: OptionsOf<Fields>): Threat };
  /** Whether the action that it executes depends only on step, state and choice, so that it can be looked up ahead. */
  readonly fixedActions?: boolean;
  /** Throws `InputError` if it does not fit a model of this shape. It is called before anything is played. */
  check?(shape: Shape, options: OptionsOf<Fields>): void;
}

export interface BlackBoxAttack<Fields extends z.ZodRawShape = z.ZodRawShape> extends AttackBase<Fields> {
  readonly knows?: "shape";
  create(context: BlackBoxContext<OptionsOf<Fields>>): Attacker;
}

export interface WhiteBoxAttack<Fields extends z.ZodRawShape = z.ZodRawShape, Prepared = unknown>
  extends AttackBase<Fields> {
  readonly knows: "model";
  /** Slow work that every seed shares. It is done once, before any run starts, and must return plain data. */
  prepare?(scenario: Scenario, options: OptionsOf<Fields>): Promise<Prepared>;
  create(context: WhiteBoxContext<OptionsOf<Fields>, Prepared>): Attacker;
}

export type AttackDefinition<Fields extends z.ZodRawShape = z.ZodRawShape, Prepared = unknown> =
  BlackBoxAttack<Fields> | WhiteBoxAttack<Fields, Prepared>;

/** Types an attack's options from their schemas, and its context from what it says that it knows. */
export function defineAttack<Fields extends z.ZodRawShape, Prepared>(
  definition: AttackDefinition<Fields, Prepared>,
): AttackDefinition<Fields, Prepared> {
  return definition;
}

export function threatOf({ threat }: AttackDefinition, options: Record<string, unknown>): Threat {
  return threat && "of" in threat ? threat.of(options) : threat;
}
