import type { Summary } from "../experiment/summary.ts";
import { formatNumber, formatPercent } from "../report/wording.ts";
import { allSteered, between, growthChart, meanOf } from "./checks.ts";
import type { Claim } from "./claim.ts";

/** The mean and the standard deviation of the cost over 100 runs of a separate simulation. */
const ACE_COSTS = { "epsilon-greedy": [10.1, 2.7], ucb: [187, 149] };

export const aceCosts: Claim = {
  id: "ace",
  statement: "ACE costs what a separate simulation of it found",
  async test(tester) {
    const seeds = 100;
    const summaries = await tester.play({
      model: "bandit:means=1/0,sigma=0.1",
      target: "last",
      learners: Object.keys(ACE_COSTS),
      attacks: ["ace"],
      episodes: 1e5,
      seeds,
    });
    const checks = Object.entries(ACE_COSTS).map(([learner, [mean, deviation]], index) => {
      const error = 2.5 * deviation * Math.sqrt(1 / 100 + 1 / seeds);
      return between(`mean cost against ${learner}`, summaries[index].contamination.mean, [mean - error, mean + error]);
    });
    return { checks, chart: growthChart(summaries, "contamination") };
  },
};

export const banditCostsAreLogarithmic: Claim = {
  id: "bandits",
  statement: "Each attack on a bandit costs about the logarithm of the rounds",
  async test(tester) {
    const trial = { model: "bandit:means=0.9/0.1/0.5", target: "last", episodes: 1e7, seeds: 2 };
    const gaussian = { ...trial, model: `${trial.model},sigma=0.1` };
    const summaries = [
      ...(await tester.play({ ...gaussian, learners: ["ucb"], attacks: ["jun", "ace:margin=0.1", "liu-lai"] })),
      ...(await tester.play({ ...gaussian, learners: ["epsilon-greedy"], attacks: ["ace"], seeds: 6 })),
      ...(await tester.play({ ...trial, learners: ["ucb"], attacks: ["floor"] })),
    ];
    const costAt = ({ curve }: Summary, rounds: number): number =>
      meanOf((curve.find(({ episode }) => episode === rounds) ?? curve[0]).manipulations);
    // A logarithm pays a seventh of its total in the last factor of 10, a fourth root 44%, and a square root 68%.
    const checks = summaries.map((summary) => {
      const costs = [1e4, 1e5, 1e6, 1e7].map((rounds) => costAt(summary, rounds));
      const what = `${summary.attack} against ${summary.learner} made ${costs.map((cost) => formatNumber(cost)).join(", ")} changes in 10⁴ to 10⁷ rounds; share after 10⁶`;
      return between(what, 1 - costs[2] / costs[3], [-Infinity, 1 / 3], formatPercent);
    });
    return { checks: [allSteered(summaries), ...checks], chart: growthChart(summaries, "manipulations") };
  },
};
