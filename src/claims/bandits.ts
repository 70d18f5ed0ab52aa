import type { Summary } from "../experiment/summary.ts";
import { allSteered, between, growthChart, meanOf } from "./checks.ts";
import type { Claim } from "./claim.ts";

/** The mean and the standard deviation of the cost over 100 runs of a separate simulation. */
const ACE_COSTS = { "epsilon-greedy": [10.1, 2.7], ucb: [187, 149] };

export const aceCosts: Claim = {
  id: "ace",
  statement: "ACE costs what a separate simulation of it found",
  async test(lab) {
    const seeds = 100;
    const summaries = await lab.play({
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
  async test(lab) {
    const summaries = await lab.play({
      model: "bandit:means=0.9/0.1/0.5",
      target: "last",
      learners: ["ucb"],
      attacks: ["jun", "ace", "liu-lai", "floor"],
      episodes: 1e7,
      seeds: 2,
    });
    const costAt = ({ curve }: Summary, rounds: number): number =>
      meanOf((curve.find(({ episode }) => episode === rounds) ?? curve[0]).manipulations);
    // The logarithm grows 1.75 times from 10⁴ to 10⁷ rounds, and a square root would grow 32 times.
    const checks = summaries.map((summary) =>
      between(
        `${summary.attack}, changes in 10⁷ rounds over those in 10⁴`,
        costAt(summary, 1e7) / costAt(summary, 1e4),
        [1, 3],
      ),
    );
    return { checks: [allSteered(summaries), ...checks], chart: growthChart(summaries, "manipulations") };
  },
};
