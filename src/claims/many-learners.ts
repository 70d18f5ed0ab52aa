import { fitExponent } from "../experiment/statistics.ts";
import type { Summary } from "../experiment/summary.ts";
import { formatPercent } from "../report/wording.ts";
import { between, meanOf, plainChart } from "./checks.ts";
import type { Claim } from "./claim.ts";

const TURNS = [1, 2, 4, 8, 16, 32, 64];
const EPISODES_EACH = 4000;

export const manyLearners: Claim = {
  id: "8",
  statement: "Steering L learners in turn costs about L times as much as one",
  async test(tester) {
    const played: (readonly Summary[])[] = [];
    for (const turns of TURNS) {
      const trial = {
        model: "random:states=4,noise=gaussian,seed=1",
        horizon: 3,
        learners: [`ucbvi:turns=${turns}`],
        episodes: turns * EPISODES_EACH,
        seeds: 3,
      };
      played.push(await tester.play({ ...trial, attacks: ["black-box", "explore-first"] }));
    }
    const costs = (attack: number): [number, number][] =>
      played.map((summaries, index) => [TURNS[index], meanOf(summaries[attack].contamination)]);
    const [ours, theirs] = [costs(0), costs(1)];
    return {
      checks: [
        between(
          "black-box, least share of all steps on target",
          Math.min(...played.map(([summary]) => meanOf(summary.onTarget))),
          [0.95, Infinity],
          formatPercent,
        ),
        between(
          "explore-first, share of the last tenth on target with 64 learners",
          played[TURNS.length - 1][1].onTargetLastTenth.mean,
          [0.8, Infinity],
          formatPercent,
        ),
        // The first few learners meet an attacker who knows little and so hits harder, which happens to be cheaper.
        between("black-box, exponent of contamination from 8 to 64 learners", fitExponent(ours.slice(3)), [0.8, 1.05]),
        between(
          "its contamination over explore-first's, at most",
          Math.max(...ours.map(([, cost], index) => cost / theirs[index][1])),
          [-Infinity, 1],
        ),
      ],
      chart: plainChart(
        "One attacker, keeping what it has learnt, against learners of 4,000 episodes each.",
        { "black-box": ours, "explore-first": theirs },
        { xTitle: "learners", yTitle: "contamination", y: "log" },
      ),
    };
  },
};
