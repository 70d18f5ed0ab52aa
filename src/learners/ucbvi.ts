import type { OptionsOf } from "../input/definition.ts";
import { defineLearner, type LearnerContext } from "./learner.ts";
import { Bonus, bonusOptions, type PaperBonus } from "./parts/bonus.ts";
import { poolingOptions } from "./parts/experience.ts";
import { explorationOptions, withForcedExploration } from "./parts/exploration.ts";
import { GreedyLearner } from "./parts/greedy-learner.ts";
import { OptimisticPlanner } from "./parts/optimistic-planner.ts";

const options = { ...bonusOptions, ...poolingOptions, ...explorationOptions };

export const ucbvi = defineLearner({
  name: "ucbvi",
  summary: "Plans optimistically in the model that it has seen (after Azar et al. 2017)",
  revision: 1,
  options,
  create: (context) => withForcedExploration(new Ucbvi(context), context),
});

/** 7·H·L/√n, with L = ln(5·S·A·T/δ). */
const azarBonus: PaperBonus = ({ horizon, logOf }) => (7 * horizon * logOf(5)) ** 2;

class Ucbvi extends GreedyLearner {
  private readonly bonus: Bonus;
  private readonly planner: OptimisticPlanner;

  constructor(context: LearnerContext<OptionsOf<typeof options>>) {
    super(context);
    this.bonus = new Bonus(context, azarBonus);
    this.planner = new OptimisticPlanner(context.shape, this.table, this.bonus, context.options.pooled);
  }

  startEpisode(episode: number): void {
    this.planner.plan(this.bonus.startEpisode(episode));
  }

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    this.planner.record(step, state, action, reward, next);
  }
}
