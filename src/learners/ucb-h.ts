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
  revision: 1,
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
    const at = 3 * ((step * states + state) * actions + action);
    const visits = ++moments[at];
    const rate = (horizon + 1) / (horizon + visits);
    const nextValue = table.valueAfter(step, next);
    const surprise = nextValue - moments[at + 1];
    const variance = (1 - rate) * (moments[at + 2] + rate * surprise * surprise);
    moments[at + 1] += rate * surprise;
    moments[at + 2] = variance;
    // At this rate Q averages only about the last 2n/(H+1) visits, so its error is that much wider.
    const bonus = this.bonus.of(step, 1 / visits, 0.5 * (horizon + 1) * variance);
    table.moveTowards(step, state, action, reward + nextValue + bonus, rate);
  }
}
