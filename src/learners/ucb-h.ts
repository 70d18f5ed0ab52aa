import type { OptionsOf } from "../input/definition.ts";
import { cellCount } from "../model/shape.ts";
import { defineLearner, type LearnerContext } from "./learner.ts";
import { Bonus, bonusOptions, type PaperBonus } from "./parts/bonus.ts";
import { explorationOptions, withForcedExploration } from "./parts/exploration.ts";
import { GreedyLearner } from "./parts/greedy-learner.ts";

const options = { ...bonusOptions, ...explorationOptions };

export const ucbH = defineLearner({
  name: "ucb-h",
  summary: "Q-learning with an optimistic bonus (after Jin et al. 2018)",
  revision: 2,
  options,
  widensBonus: true,
  create: (context, tuning) => withForcedExploration(new UcbH(context, tuning?.corruption), context),
});

/** c·√(H³·L/n), with L = ln(S·A·T/δ). The paper leaves c open; here it is the option `scale`. */
const jinBonus: PaperBonus = ({ horizon, logOf }) => horizon ** 3 * logOf(1);

class UcbH extends GreedyLearner {
  private readonly bonus: Bonus;
  /** For each cell, side by side: its visits, and the running mean and variance of its next value. */
  private readonly moments: Float64Array;

  constructor(context: LearnerContext<OptionsOf<typeof options>>, corruption = 0) {
    super(context);
    // The latest visit weighs up to (H+1)/n in Q, and so may what was hidden in it.
    this.bonus = new Bonus(context, jinBonus, (context.shape.horizon + 1) * corruption);
    this.moments = new Float64Array(3 * cellCount(context.shape));
  }

  startEpisode(episode: number): void {
    this.bonus.startEpisode(episode);
  }

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    const { moments, table } = this;
    const { states, actions, horizon } = this.shape;
    const cell = (step * states + state) * actions + action;
    const at = 3 * cell;
    const earlier = moments[at];
    const visits = earlier + 1;
    const weight = earlier + (horizon + 1);
    const perWeight = 1 / weight;
    const rate = (horizon + 1) * perWeight;
    const nextValue = table.valueAfter(step, next);
    const surprise = nextValue - moments[at + 1];
    // The new variance is (1 − rate) · (the old + rate · surprise²), which is `earlier · spread / weight²`.
    const spread = weight * moments[at + 2] + (horizon + 1) * surprise * surprise;
    moments[at] = visits;
    moments[at + 1] += rate * surprise;
    moments[at + 2] = earlier * spread * perWeight * perWeight;
    // At this rate Q averages only about the last 2n/(H+1) visits, so its error is that much wider.
    const bonus = this.bonus.timesVisits(step, visits, 0.5 * (horizon + 1) * earlier * spread, weight);
    const old = table.q[cell];
    table.set(step, state, action, old + rate * (reward + nextValue - old) + (rate / visits) * bonus);
  }
}
