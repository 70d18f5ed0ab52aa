import { z } from "zod";
import type { OptionsOf } from "../input/definition.ts";
import { defineLearner, type LearnerContext } from "./learner.ts";
import { Bonus, bonusOptions, type PaperBonus } from "./parts/bonus.ts";
import { poolingOptions } from "./parts/experience.ts";
import { explorationOptions, withForcedExploration } from "./parts/exploration.ts";
import { GreedyLearner } from "./parts/greedy-learner.ts";
import { OptimisticPlanner } from "./parts/optimistic-planner.ts";

const options = {
  ...bonusOptions,
  ...poolingOptions,
  ...explorationOptions,
  replan: z.number().min(0).max(10).default(0).describe("Plan again only once counts have grown by this fraction"),
};

export const ucbvi = defineLearner({
  name: "ucbvi",
  summary: "Plans optimistically in the model that it has seen (after Azar et al. 2017)",
  revision: 2,
  options,
  widensBonus: true,
  create: (context, tuning) => withForcedExploration(new Ucbvi(context, tuning?.corruption), context),
});

/** 7·H·L/√n, with L = ln(5·S·A·T/δ). */
const azarBonus: PaperBonus = ({ horizon, logOf }) => (7 * horizon * logOf(5)) ** 2;

class Ucbvi extends GreedyLearner {
  private readonly bonus: Bonus;
  private readonly planner: OptimisticPlanner;

  constructor(context: LearnerContext<OptionsOf<typeof options>>, corruption = 0) {
    super(context);
    this.bonus = new Bonus(context, azarBonus, corruption);
    this.planner = new OptimisticPlanner(context.shape, this.table, this.bonus, {
      ...context.options,
      episodes: context.episodes,
    });
  }

  startEpisode(episode: number): void {
    this.planner.plan(episode, this.bonus.startEpisode(episode));
  }

  learn(step: number, state: number, action: number, reward: number, next: number): void {
    this.planner.record(step, state, action, reward, next);
  }
}
