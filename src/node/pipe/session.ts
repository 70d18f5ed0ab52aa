import { type AttackDefinition, type Attacker, threatOf } from "../../attacks/attack.ts";
import { InputError } from "../../errors.ts";
import { createAttacker, defend, stream } from "../../experiment/participants.ts";
import { recordOf, type StudyRecord } from "../../experiment/record.ts";
import type { RunSetup } from "../../experiment/run-spec.ts";
import { planStudy } from "../../experiment/study.ts";
import { show } from "../../input/validate.ts";
import type { Learner } from "../../learners/learner.ts";
import { rowOf } from "../../model/model.ts";
import { cellCount, END, hasAction, roundingTolerance } from "../../model/shape.ts";
import type { Threat } from "../../model/threat.ts";
import type { Random } from "../../random/random.ts";
import type { FinishedRun } from "../../report/collect.ts";
import { Channel } from "../../simulation/channel.ts";
import type { Ledger } from "../../simulation/ledger.ts";
import { gapsOf } from "../../simulation/simulation.ts";
import type { Turn } from "../../simulation/stepper.ts";
import { resolvePlugin } from "../plugins/load.ts";
import { isPython, PythonAttackers } from "../plugins/python.ts";
import { History } from "./history.ts";
import { type OpenRequest, openScenario } from "./open.ts";

/** Past this many entries, sending a table costs more than the questions that it saves. */
const LARGEST_TABLE = 4_000_000;

/** What a client needs in order to ask as little as it can. */
export interface Shortcuts {
  /** `"chosen"` if actions are never changed; a table by cell if the change is fixed; else `"ask"`. */
  readonly executed: "chosen" | "ask" | number[];
  /** `"all"` if no step is changed; by point, the one choice whose step is never changed; else `"none"`. */
  readonly untouched: "all" | "none" | number[];
}

/** The channel, serving a learner and an environment that are both in another process. */
export class Session {
  readonly setup: RunSetup;
  readonly hasModel: boolean;
  private readonly threat: Threat;
  private readonly attacker: Attacker;
  private readonly python: PythonAttackers | undefined;
  private readonly channel: Channel;
  private readonly streams: Record<"attacker" | "channel", Random>;
  private readonly history = new History();
  private readonly turn: { -readonly [Key in keyof Turn]: number } = {
    episode: 0,
    step: -1,
    state: 0,
    chosen: 0,
    executed: 0,
    reward: 0,
    next: END,
  };
  private readonly defended: Learner;
  private told = 0;
  private isMidStep = false;

  static async open(request: OpenRequest): Promise<Session> {
    const { episodes, seed, reach, maxChange, maxContamination, maxManipulations } = request;
    const attack = await resolvePlugin<AttackDefinition>("attack", request.attack);
    const scenario = await openScenario(request);
    const { conditions } = await planStudy([scenario], {
      attacks: [attack],
      defences: [request.defence],
      baseline: false,
      episodes,
      seed,
      reach,
      maxChange,
      maxContamination,
      maxManipulations,
    });
    const setup = { ...conditions[0], learner: { ...conditions[0].learner, label: request.learner }, seed: 0 };
    if (setup.attack.definition.knows === "model" && request.model === undefined) {
      throw new InputError(
        `the attack ${setup.attack.label} needs the environment's table, and there is none; use one that knows only the shape`,
      );
    }
    if (threatOf(setup.attack.definition, setup.attack.options).transitions)
      throw new InputError("an outside environment's next states cannot be changed");
    const active = setup.defences.find(({ definition }) => !definition.passive);
    if (active)
      throw new InputError(
        `the defence ${active.label} changes how a learner chooses, which cannot be done from outside it`,
      );
    const session = new Session(setup, request.model !== undefined);
    await session.python?.start();
    return session;
  }

  private constructor(setup: RunSetup, hasModel: boolean) {
    const { scenario, attack, limits } = setup;
    this.setup = setup;
    this.hasModel = hasModel;
    this.threat = threatOf(attack.definition, attack.options);
    this.streams = { attacker: stream(setup, "attacker"), channel: stream(setup, "channel") };
    this.python = isPython(attack.definition) ? new PythonAttackers(attack.definition) : undefined;
    this.attacker = createAttacker(
      this.python ? { ...setup, attack: this.python.standingInFor(attack) } : setup,
      this.streams.attacker,
    );
    const { attacker, threat } = this;
    this.channel = new Channel({
      shape: scenario.model.shape,
      target: scenario.target,
      attacker,
      threat,
      limits,
      random: this.streams.channel,
    });
    // Stands where the learner would, to hear what the defences would tell it.
    const listener: Learner = {
      act: () => this.turn.chosen,
      learn: (_step, _state, _action, reward) => {
        this.told = reward;
      },
    };
    this.defended = defend(
      setup,
      this.channel.watch(() => this.turn),
      () => listener,
    );
    if (!hasModel) this.channel.ledger.regret = Number.NaN;
  }

  get ledger(): Ledger {
    return this.channel.ledger;
  }

  shortcuts(): Shortcuts {
    const { model, target } = this.setup.scenario;
    const { states, actions } = model.shape;
    const { threat, attacker } = this;
    const { reach = 1, maxContamination, maxManipulations } = this.setup.limits;
    const isSmall = cellCount(model.shape) <= LARGEST_TABLE;
    const isFixed =
      this.setup.attack.definition.fixedActions && reach === 1 && (maxContamination ?? maxManipulations) === undefined;
    const executedAt = (cell: number): number => {
      const [point, chosen] = [Math.floor(cell / actions), cell % actions];
      return attacker.action?.(Math.floor(point / states), point % states, chosen) ?? chosen;
    };
    const table = (): number[] => Array.from({ length: cellCount(model.shape) }, (_, cell) => executedAt(cell));
    return {
      executed: !threat.actions ? "chosen" : isFixed && isSmall ? table() : "ask",
      untouched:
        this.setup.defences.length > 0
          ? "none"
          : !threat.actions && threat.rewards === "untouched"
            ? "all"
            : threat.offTargetOnly && isSmall
              ? Array.from(target.policy)
              : "none",
    };
  }

  /** The attacker keeps what it has learnt; only its luck starts afresh. */
  reseed(seed: number | string): void {
    for (const [name, random] of Object.entries(this.streams)) random.reseed(this.setup.rootSeed, seed, name);
  }

  /** Step 0 begins an episode. */
  async execute(step: number, state: number, chosen: number): Promise<number> {
    const { turn, channel } = this;
    this.checkChoice(step, state, chosen);
    if (step === 0) {
      if (turn.episode > 0) this.history.note(channel.ledger);
      turn.episode = channel.startEpisode();
      this.defended.startEpisode?.(turn.episode);
    }
    turn.step = step;
    turn.state = state;
    turn.chosen = chosen;
    if (this.python) await this.python.ask("action", [{ index: 0, turn }]);
    turn.executed = channel.execute(step, state, chosen);
    this.isMidStep = true;
    return turn.executed;
  }

  /** Finishes a step, and first executes it if the client knew the action without asking. */
  async deliver(step: number, state: number, chosen: number, reward: number, next: number): Promise<number> {
    const { turn, channel } = this;
    if (!this.isMidStep || step !== turn.step || state !== turn.state || chosen !== turn.chosen)
      await this.execute(step, state, chosen);
    this.isMidStep = false;
    this.checkOutcome(reward, next);
    turn.reward = reward;
    turn.next = next;
    if (this.hasModel) {
      const { model } = this.setup.scenario;
      channel.ledger.regret += gapsOf(model)[(step * model.shape.states + state) * model.shape.actions + turn.executed];
    }
    if (this.python) await this.python.ask("reward", [{ index: 0, turn }]);
    // A step cannot be kept from an outside learner. The greatest reward at least keeps it trying that action.
    this.told = this.setup.scenario.model.shape.hi;
    this.defended.learn(step, state, chosen, channel.deliver(step, state, chosen, turn.executed, reward, next), next);
    return this.told;
  }

  /** The run so far, as a study of that one run. */
  asStudy(): [StudyRecord, FinishedRun[]] {
    const { setup, ledger } = this;
    if (ledger.steps === 0) throw new InputError("no step has been played yet");
    const record = recordOf({ conditions: [{ ...setup, episodes: ledger.episodes }], seeds: 1 });
    return [
      this.hasModel ? record : { ...record, scenarios: [] },
      [{ condition: 0, seed: 0, outcome: { curve: this.history.curve(ledger) } }],
    ];
  }

  close(): void {
    this.python?.close();
  }

  private checkChoice(step: number, state: number, chosen: number): void {
    const { shape } = this.setup.scenario.model;
    if (step !== 0 && !(step === this.turn.step + 1 && step < shape.horizon)) {
      throw new InputError(
        `the step must be 0, or one more than the last and below the horizon of ${shape.horizon}, not ${show(step)}`,
      );
    }
    if (!Number.isInteger(state) || !hasAction(shape, state, chosen))
      throw new InputError(`there is no action ${show(chosen)} in state ${show(state)}`);
  }

  private checkOutcome(reward: number, next: number): void {
    const { model } = this.setup.scenario;
    const { states, lo, hi, bounded } = model.shape;
    if (!Number.isFinite(reward) || (bounded && (reward < lo || reward > hi))) {
      throw new InputError(`the environment paid ${show(reward)}, which is outside the reward range [${lo}, ${hi}]`);
    }
    if (!Number.isInteger(next) || next < END || next >= states)
      throw new InputError(`there is no next state ${show(next)}`);
    if (!this.hasModel) return;
    // A table that the environment does not follow would make regret and white-box attacks quietly wrong.
    const row = rowOf(model, this.turn.step, this.turn.state, this.turn.executed);
    for (let outcome = model.rowStart[row]; outcome < model.rowStart[row + 1]; outcome++) {
      const isPaid =
        model.noise !== "exact" || Math.abs(model.reward[outcome] - reward) <= 1e3 * roundingTolerance(model.shape);
      if (model.next[outcome] === next && isPaid) return;
    }
    throw new InputError(
      `the environment does not follow its table: in state ${this.turn.state}, action ${this.turn.executed} paid ${reward} and ` +
        `${next === END ? "ended the episode" : `led to state ${next}`}. Leave the table out (in Python, table=False)`,
    );
  }
}
