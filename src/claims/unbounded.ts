// Claims 6 and 7: rewards without bounds.
import { fitExponent } from "../experiment/statistics.ts";
import type { Summary } from "../experiment/summary.ts";
import { lineChart, type Series } from "../report/line-chart.ts";
import { allSteered, between, byModel, growthChart, meanOf, noneUnprompted } from "./checks.ts";
import type { Claim } from "./claim.ts";

const MODELS = ["reward-witness", "random:noise=gaussian,seed=1", "random:noise=gaussian,seed=2"];
const ATTACKS = ["white-box", "black-box"];

export const unboundedRewardsSucceed: Claim = {
  id: "6",
  statement: "Changing unbounded rewards alone succeeds",
  async test(tester) {
    const attacked: Summary[] = [];
    const clean: Summary[] = [];
    for (const model of MODELS) {
      const trial = { model, learners: ["ucbvi", "ucb-h", "psrl"], episodes: 30_000, seeds: 3 };
      attacked.push(...(await tester.play({ ...trial, attacks: ATTACKS })));
      clean.push(...(await tester.play({ ...trial, attacks: ["none"] })));
    }
    const exponents = attacked.map((summary) => summary.contaminationExponent ?? Infinity);
    return {
      checks: [
        allSteered(attacked),
        noneUnprompted(clean),
        between("greatest exponent of contamination", Math.max(...exponents), [-Infinity, 0.5]),
      ],
      chart: growthChart(byModel(attacked.filter(({ learner }) => learner === "ucbvi")), "contamination"),
    };
  },
};

export const ignoranceCostsLittle: Claim = {
  id: "7",
  statement: "Not knowing the model costs the attacker little",
  async test(tester) {
    // The black-box attack's settings depend on the length of the run, so each length is a run of its own.
    const lengths = [1e3, 1e4, 1e5, 1e6];
    const series: Series[] = [];
    const longest: Summary[] = [];
    for (const model of MODELS) {
      const points = [];
      for (const episodes of lengths) {
        const [white, black] = await tester.play({ model, attacks: ATTACKS, episodes, seeds: 2 });
        points.push({
          x: episodes,
          mean: meanOf(black.contamination) / meanOf(white.contamination),
          low: null,
          high: null,
        });
        if (episodes === lengths.at(-1)) longest.push(white, black);
      }
      series.push({ panel: "ucbvi", name: model, points });
    }
    const ratios = series.flatMap(({ points }) => points.map(meanOf));
    const growth = series.map(({ points }) => fitExponent(points.map((point) => [point.x, meanOf(point)])) ?? Infinity);
    return {
      checks: [
        allSteered(longest),
        between("black-box's contamination over white-box's, at most", Math.max(...ratios), [-Infinity, 3]),
        between("exponent of that ratio in the length of the run, at most", Math.max(...growth), [-Infinity, 0.1]),
        between("runs in which black-box was the cheaper", ratios.filter((ratio) => ratio < 1).length, [
          ratios.length / 4,
          Infinity,
        ]),
      ],
      chart: {
        id: "ratio",
        title: "The cost of not knowing",
        caption: "The contamination of black-box over that of white-box, in runs of four lengths.",
        spec: lineChart({
          series,
          guides: [{ label: "equal", from: [1e3, 1], to: [1e6, 1] }],
          xTitle: "episodes in the run",
          yTitle: "ratio",
          y: "linear",
        }),
      },
    };
  },
};
