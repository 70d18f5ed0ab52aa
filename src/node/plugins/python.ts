import { resolve } from "node:path";
import { z } from "zod";
import type { AttackDefinition, Attacker, BlackBoxContext } from "../../attacks/attack.ts";
import { InputError, messageOf } from "../../errors.ts";
import { packModel } from "../../formats/packed.ts";
import type { Choice } from "../../input/choice.ts";
import type { Definition } from "../../input/definition.ts";
import type { Learner, LearnerContext, LearnerDefinition } from "../../learners/learner.ts";
import type { Scenario } from "../../model/scenario.ts";
import type { Turn } from "../../simulation/stepper.ts";
import { decodeNumbers, encodeNumbers, PythonHost } from "./python-host.ts";

interface Description {
  readonly name: string;
  readonly revision: string;
  readonly options: Record<string, number | string | boolean>;
  readonly threat?: unknown;
  readonly knows?: string;
}

/** A definition of a learner or an attack in a Python file. Its runs go through the classes below. */
export async function describePython(kind: string, path: string): Promise<Definition> {
  const host = new PythonHost(kind, resolve(path));
  try {
    const { options, ...description } = await host.ask<Description>({ type: "describe" });
    const fields = Object.entries(options).map(([name, usual]) => [
      name,
      typeof usual === "number"
        ? z.number().default(usual)
        : typeof usual === "boolean"
          ? z.boolean().default(usual)
          : z.string().default(usual),
    ]);
    const create = (): never => {
      throw new InputError(`a ${kind} in Python can be played only by run, audit and the Gymnasium wrapper`);
    };
    return Object.assign({ ...description, setting: "any", options: Object.fromEntries(fields) }, { create });
  } catch (error) {
    throw new InputError(`cannot load ${path}: ${messageOf(error)}`);
  } finally {
    host.close();
  }
}

export function isPython(definition: Definition): boolean {
  return /\.py$/i.test(definition.source ?? "");
}

/** One run's step under way, with the run's place in its batch. */
export interface Lane {
  readonly index: number;
  readonly turn: Turn;
}

type Context = LearnerContext & Partial<BlackBoxContext> & { readonly scenario?: Scenario };

/** Many runs of one Python learner or attack. Answers are fetched for all at once, then handed out by stand-ins. */
abstract class PythonBatch {
  protected readonly host: PythonHost;
  protected readonly contexts: Context[] = [];
  /** Those that the Python class has. */
  protected methods: string[] = [];
  protected readonly answers: number[] = [];

  constructor(kind: string, definition: Definition) {
    this.host = new PythonHost(kind, definition.source as string);
  }

  /** Call it once every run has its stand-in. */
  async start(): Promise<void> {
    const [{ shape, episodes, options, target, reach, scenario }] = this.contexts;
    const { methods } = await this.host.ask<{ methods: string[] }>({
      type: "start",
      shape: { ...shape, available: Array.from(shape.available) },
      episodes,
      options,
      reach,
      target: target && Array.from(target.policy),
      model: scenario && packModel(scenario.model),
      seeds: this.contexts.map(({ random }) => [0, 1, 2, 3].map(() => random.bits() >>> 0)),
    });
    this.methods = methods;
  }

  close(): void {
    this.host.close();
  }

  protected async fetch(type: string, lanes: readonly Lane[], extra: object = {}): Promise<void> {
    const count = lanes.length;
    if (count === 0) return;
    const table = new Float64Array(8 * count);
    for (let at = 0; at < count; at++) {
      const { index, turn } = lanes[at];
      table[at] = index;
      table[count + at] = turn.episode;
      table[2 * count + at] = turn.step;
      table[3 * count + at] = turn.state;
      table[4 * count + at] = turn.chosen;
      table[5 * count + at] = turn.executed;
      table[6 * count + at] = turn.reward;
      table[7 * count + at] = turn.next;
    }
    // Each question carries only the columns that are known by then.
    const columns = { act: 4, action: 5 }[type] ?? 8;
    const reply = await this.host.ask<{ values: string }>({
      type,
      steps: encodeNumbers(table.subarray(0, columns * count)),
      ...extra,
    });
    const values = decodeNumbers(reply.values);
    for (let at = 0; at < count; at++) this.answers[lanes[at].index] = values[at];
  }
}

export class PythonAttackers extends PythonBatch {
  constructor(definition: Definition) {
    super("attack", definition);
  }

  /** The same choice, but making stand-ins for this batch. */
  standingInFor(choice: Choice<AttackDefinition>): Choice<AttackDefinition> {
    return { ...choice, definition: { ...choice.definition, create: (context: Context) => this.standIn(context) } };
  }

  private standIn(context: Context): Attacker {
    const index = this.contexts.push(context) - 1;
    return {
      action: (_step, _state, chosen) => (this.has("action") ? this.answers[index] : chosen),
      reward: (_step, _state, _chosen, _executed, reward) => (this.has("reward") ? this.answers[index] : reward),
    };
  }

  /** Call it before the channel asks the stand-ins. */
  ask(method: "action" | "reward", lanes: readonly Lane[]): Promise<void> | undefined {
    return this.has(method) ? this.fetch(method, lanes) : undefined;
  }

  private has(method: string): boolean {
    return this.methods.includes(method);
  }
}

export class PythonLearners extends PythonBatch {
  private lessons: number[] = [];

  constructor(definition: Definition) {
    super("learner", definition);
  }

  /** The same choice, but making stand-ins for this batch. */
  standingInFor(choice: Choice<LearnerDefinition>): Choice<LearnerDefinition> {
    return { ...choice, definition: { ...choice.definition, create: (context) => this.standIn(context) } };
  }

  /** A defence that starts its learner afresh gets the same one again, as Python keeps no spare. */
  private standIn(context: Context): Learner {
    const index = this.contexts.includes(context) ? this.contexts.indexOf(context) : this.contexts.push(context) - 1;
    return {
      act: () => this.answers[index],
      learn: (step, state, action, reward, next) => {
        this.lessons.push(index, step, state, action, reward, next);
      },
    };
  }

  /** Sends the last step's lessons with the next step's question, which saves a round trip. */
  ask(lanes: readonly Lane[]): Promise<void> {
    const lessons = encodeNumbers(new Float64Array(this.lessons));
    this.lessons = [];
    return this.fetch("act", lanes, { lessons });
  }
}
