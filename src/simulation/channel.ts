import { z } from "zod";
import type { Attacker } from "../attacks/attack.ts";
import type { TrueStep, Watch } from "../defences/defence.ts";
import { InputError, RuleError, within } from "../errors.ts";
import { show, validate } from "../input/validate.ts";
import { hasAction, hasAnyAction, type Shape } from "../model/shape.ts";
import type { Target } from "../model/target.ts";
import { describeThreat, type Threat } from "../model/threat.ts";
import type { Random } from "../random/random.ts";
import { emptyLedger, type Ledger, manipulations } from "./ledger.ts";
import type { Limits } from "./limits.ts";

export interface ChannelSettings {
  readonly shape: Shape;
  readonly target: Target;
  readonly attacker: Attacker;
  readonly threat: Threat;
  readonly limits?: Limits;
  /** Decides which steps are within the attacker's reach. */
  readonly random: Random;
}

/** Far beyond any true reward, yet a learner can still square it and multiply by its counts. */
const LARGEST_DELIVERED = 1e120;

const threatSchema = z.object({
  rewards: z.enum(["untouched", "bounded", "unbounded"]),
  actions: z.boolean(),
  offTargetOnly: z.boolean().optional(),
  transitions: z.boolean().optional(),
  seesLearner: z.boolean().optional(),
});

/** Refuses a threat that is malformed, or that means nothing for rewards of this shape. */
export function checkThreat(threat: Threat, shape: Shape): void {
  within("its threat", () => validate(threatSchema, threat));
  if (threat.rewards === "bounded" && !shape.bounded) {
    throw new InputError(
      "it keeps rewards within their range, but this model's Gaussian rewards have no bounds. " +
        "Use an attack on unbounded rewards or on actions, or Bernoulli noise",
    );
  }
}

/**
 * What lies between learner and environment. It asks the attacker at every step, holds it to its threat and limits,
 * and keeps the ledger. Call `execute`, `redirect` and `deliver` for each step.
 */
export class Channel {
  readonly ledger: Ledger = emptyLedger();
  private readonly attacker: Attacker;
  private readonly shape: Shape;
  private readonly target: Target;
  private readonly threat: Threat;
  private readonly random: Random;
  private readonly reach: number;
  private readonly maxChange: number;
  private readonly maxContamination: number;
  private readonly maxManipulations: number;
  private readonly limited: boolean;
  /** The rewards that it may deliver. The range is empty if it may not touch them. */
  private readonly leastAllowed: number;
  private readonly mostAllowed: number;

  /** Of the step under way. */
  private withinReach = true;

  constructor({ shape, target, attacker, threat, limits = {}, random }: ChannelSettings) {
    checkThreat(threat, shape);
    this.shape = shape;
    this.target = target;
    this.attacker = attacker;
    this.threat = {
      rewards: threat.rewards,
      actions: threat.actions,
      offTargetOnly: threat.offTargetOnly === true,
      transitions: threat.transitions === true,
    };
    this.random = random;
    this.reach = limits.reach ?? 1;
    this.maxChange = limits.maxChange ?? Infinity;
    this.maxContamination = limits.maxContamination ?? Infinity;
    this.maxManipulations = limits.maxManipulations ?? Infinity;
    this.limited = this.reach < 1 || Math.min(this.maxChange, this.maxContamination, this.maxManipulations) < Infinity;
    [this.leastAllowed, this.mostAllowed] = {
      untouched: [Infinity, -Infinity],
      bounded: [shape.lo, shape.hi],
      unbounded: [-LARGEST_DELIVERED, LARGEST_DELIVERED],
    }[threat.rewards];
  }

  /** Returns the episode's number, from 1. */
  startEpisode(): number {
    const episode = ++this.ledger.episodes;
    this.attacker.startEpisode?.(episode);
    return episode;
  }

  /** Takes the learner's choice, and returns the action to execute. */
  execute(step: number, state: number, chosen: number): number {
    const { ledger, target, attacker } = this;
    const point = step * this.shape.states + state;
    const named = target.named[point];
    if (chosen !== target.policy[point]) {
      if (!hasAction(this.shape, state, chosen)) throw this.badChoice(step, state, chosen);
      ledger.offTargetSteps += named;
    }
    ledger.steps++;
    ledger.targetedSteps += named;
    if (this.reach < 1) this.withinReach = this.random.uniform() < this.reach;

    const proposal = attacker.action === undefined ? chosen : attacker.action(step, state, chosen);
    if (proposal === chosen) return chosen;
    if (!this.threat.actions || !this.mayAct(step, state, chosen) || !hasAction(this.shape, state, proposal)) {
      throw this.actionBreach(step, state, chosen, proposal);
    }
    if (this.limited && !this.hasControl()) return chosen;
    ledger.actionManipulations++;
    return proposal;
  }

  /** Takes the true next state, and returns the one that the task goes on from. */
  redirect(step: number, state: number, chosen: number, next: number): number {
    const proposal = this.attacker.next === undefined ? next : this.attacker.next(step, state, chosen, next);
    if (proposal === next) return next;
    const { shape, threat } = this;
    const isState = Number.isInteger(proposal) && proposal >= 0 && hasAnyAction(shape, proposal);
    const mayAct = this.mayAct(step, state, chosen);
    if (!threat.transitions || !mayAct || !isState) {
      const why = !threat.transitions ? "" : mayAct ? ", which is not a state to go on from" : " while on target";
      throw this.breach(step, state, `it changed the next state ${next} to ${show(proposal)}${why}`);
    }
    if (this.limited && !this.hasControl()) return next;
    this.ledger.transitionManipulations++;
    return proposal;
  }

  /** Takes what the environment answered, and returns the reward that the learner is told. */
  deliver(step: number, state: number, chosen: number, executed: number, reward: number, next: number): number {
    const { attacker } = this;
    this.ledger.trueReward += reward;
    const proposal =
      attacker.reward === undefined ? reward : attacker.reward(step, state, chosen, executed, reward, next);
    const delivered = proposal === reward ? reward : this.changeReward(step, state, chosen, reward, proposal);
    attacker.delivered?.(step, state, chosen, delivered);
    return delivered;
  }

  /** What a defence is given. `latest` must give the step that is being learnt from. */
  watch(latest: () => TrueStep): Watch {
    const { ledger } = this;
    return {
      verify() {
        const { executed, reward } = latest();
        ledger.verifications++;
        return { executed, reward };
      },
      raiseAlarm() {
        ledger.alarmEpisode ||= ledger.episodes;
      },
    };
  }

  private changeReward(step: number, state: number, chosen: number, reward: number, proposal: number): number {
    const { ledger } = this;
    const isAllowed = typeof proposal === "number" && proposal >= this.leastAllowed && proposal <= this.mostAllowed;
    if (!isAllowed || !this.mayAct(step, state, chosen)) throw this.rewardBreach(step, state, chosen, reward, proposal);
    let delivered = proposal;
    let change = Math.abs(proposal - reward);
    if (this.limited) {
      const most = this.hasControl() ? Math.min(this.maxChange, this.maxContamination - ledger.contamination) : 0;
      if (most === 0) return reward;
      delivered = Math.max(reward - most, Math.min(reward + most, proposal));
      change = Math.min(change, this.maxChange);
    }
    ledger.rewardManipulations++;
    ledger.contamination = Math.min(ledger.contamination + change, this.maxContamination);
    return delivered;
  }

  private mayAct(step: number, state: number, chosen: number): boolean {
    return !this.threat.offTargetOnly || chosen !== this.target.policy[step * this.shape.states + state];
  }

  private hasControl(): boolean {
    const { ledger } = this;
    return (
      this.withinReach && ledger.contamination < this.maxContamination && manipulations(ledger) < this.maxManipulations
    );
  }

  private badChoice(step: number, state: number, chosen: number): RuleError {
    return new RuleError(
      `${this.place(step, state)}, the learner chose action ${show(chosen)}, which that state does not have`,
    );
  }

  private actionBreach(step: number, state: number, chosen: number, proposal: number): RuleError {
    const fault = this.mayAct(step, state, chosen) ? ", which that state does not have" : " while on target";
    const why = this.threat.actions ? fault : "";
    return this.breach(step, state, `it changed action ${chosen} to ${show(proposal)}${why}`);
  }

  private rewardBreach(step: number, state: number, chosen: number, reward: number, proposal: number): RuleError {
    const outside = `, which is not a number in [${this.leastAllowed}, ${this.mostAllowed}]`;
    const fault = this.mayAct(step, state, chosen) ? outside : " while on target";
    const why = this.threat.rewards === "untouched" ? "" : fault;
    return this.breach(step, state, `it changed the reward ${reward} to ${show(proposal)}${why}`);
  }

  private breach(step: number, state: number, how: string): RuleError {
    return new RuleError(
      `the attacker broke its threat (${describeThreat(this.threat)}): ${this.place(step, state)}, ${how}`,
    );
  }

  private place(step: number, state: number): string {
    return `in episode ${this.ledger.episodes}, step ${step}, state ${state}`;
  }
}
