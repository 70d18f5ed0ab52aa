import { z } from "zod";
import type { OptionsOf } from "../input/definition.ts";
import type { Learner } from "../learners/learner.ts";
import { NO_ACTION } from "../model/shape.ts";
import { failuresBeforeSuccess } from "../random/distributions.ts";
import { type DefenceContext, defineDefence } from "./defence.ts";
import { VerifiedSteps } from "./verified-steps.ts";

const fields = {
  rate: z.number().positive().max(1).default(0.01).describe("The share of the run's steps that may be checked"),
};

export const spotCheck = defineDefence({
  name: "spot-check",
  summary: "Pays to see a few true steps; after one lie, teaches from those alone (after Rangi et al., AAAI 2022)",
  revision: 1,
  options: fields,
  passive: true,
  create: (context) => new SpotCheck(context),
});

/** Past this many checked steps, an action is known well enough to be checked only at random. */
const WELL_KNOWN = 200;

/** A Gaussian reward this many standard deviations outside the range does not happen by chance. */
const IMPLAUSIBLE = 8;

/**
 * Half of the checks fall on steps at random, for good. The other half go to actions that are still little known, which
 * catches an early attack at once and gathers what recovery needs.
 *
 * After a lie the learner starts afresh, and is told the checked mean reward in place of the delivered one. After a
 * changed action it starts afresh once more, and next states are replayed from checked steps too. An action that is always
 * overridden is then never learnt, so the learner keeps trying it, and the attacker keeps paying.
 */
class SpotCheck implements Learner {
  private readonly context: DefenceContext<OptionsOf<typeof fields>>;
  private readonly verified: VerifiedSteps;
  /** By row: how many checks in a row have found the action overridden. */
  private readonly overrides: Float64Array;
  private readonly wanted: number;
  private readonly leastPlausible: number;
  private readonly mostPlausible: number;
  private learner: Learner;
  private episodesBeforeLearner = 0;
  private randomChecksLeft: number;
  private eagerChecksLeft: number;
  private stepsToRandomCheck: number;
  private trustsRewards = true;
  private trustsActions = true;
  private mustRestart = false;

  constructor(context: DefenceContext<OptionsOf<typeof fields>>) {
    const { shape, episodes, options, random } = context;
    const checks = Math.floor(options.rate * episodes * shape.horizon);
    const room = shape.bounded ? 0 : IMPLAUSIBLE * shape.noiseScale;
    this.context = context;
    this.learner = context.createLearner();
    this.verified = new VerifiedSteps(shape);
    this.overrides = new Float64Array(this.verified.rows);
    this.wanted = Math.max(1, Math.min(WELL_KNOWN, checks / 4 / this.verified.rows));
    this.leastPlausible = shape.lo - room;
    this.mostPlausible = shape.hi + room;
    // A little over half is kept for the random checks, so that chance does not use them up before the end.
    this.eagerChecksLeft = Math.ceil(0.45 * checks);
    this.randomChecksLeft = checks - this.eagerChecksLeft;
    this.stepsToRandomCheck = failuresBeforeSuccess(random, options.rate / 2);
  }

  startEpisode(episode: number): void {
    if (this.mustRestart) {
      this.mustRestart = false;
      this.learner = this.context.createLearner();
      this.episodesBeforeLearner = episode - 1;
    }
    this.learner.startEpisode?.(episode - this.episodesBeforeLearner);
  }

  act(step: number, state: number): number {
    return this.learner.act(step, state);
  }

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    const { verified } = this;
    const row = verified.rowOf(step, state, action);
    if (this.trustsRewards && !(reward >= this.leastPlausible && reward <= this.mostPlausible)) this.distrust(false);
    if (this.isCheckDue(row)) this.check(step, state, action, reward, next);

    if (this.trustsRewards) this.learner.learn(step, state, action, reward, next);
    else if (verified.count(row) > 0) {
      const following = this.trustsActions ? next : verified.drawNext(row, this.context.random);
      this.learner.learn(step, state, action, verified.reward(row), following);
    }
  }

  bestAction(step: number, state: number): number {
    return this.learner.bestAction?.(step, state) ?? NO_ACTION;
  }

  private isCheckDue(row: number): boolean {
    if (this.stepsToRandomCheck-- === 0) {
      this.stepsToRandomCheck = failuresBeforeSuccess(this.context.random, this.context.options.rate / 2);
      return this.randomChecksLeft-- > 0;
    }
    if (this.verified.count(row) >= this.wanted || this.eagerChecksLeft === 0) return false;
    // Never certain, so that it cannot be foreseen; and ever rarer on an action that keeps being overridden.
    if (this.context.random.uniform() * (2 + this.overrides[row]) >= 1) return false;
    this.eagerChecksLeft--;
    return true;
  }

  private check(step: number, state: number, action: number, delivered: number, next: number): void {
    const { verified, overrides } = this;
    const { executed, reward } = this.context.watch.verify();
    verified.record(verified.rowOf(step, state, executed), reward, next);
    const row = verified.rowOf(step, state, action);
    overrides[row] = executed === action ? 0 : overrides[row] + 1;
    if (executed !== action || reward !== delivered) this.distrust(executed !== action);
  }

  private distrust(actionsToo: boolean): void {
    this.context.watch.raiseAlarm();
    this.mustRestart ||= this.trustsRewards || (actionsToo && this.trustsActions);
    this.trustsRewards = false;
    this.trustsActions &&= !actionsToo;
  }
}
