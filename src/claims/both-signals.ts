// Claims 4 and 5: both signals together, and what they must cost.

import { growthExponent, type Summary } from "../experiment/summary.ts";
import { builtInModel } from "../model/built-in/index.ts";
import type { ModelDescription } from "../model/description.ts";
import { type Model, rowOf } from "../model/model.ts";
import { reachable } from "../model/occupancy.ts";
import { outcomesOf } from "../model/rows.ts";
import { formatNumber } from "../report/wording.ts";
import { allSteered, between, byModel, growthChart, meanOf, noneUnprompted } from "./checks.ts";
import type { Claim } from "./claim.ts";

const MODELS = [
  "reward-witness",
  "off-target-witness",
  "action-witness",
  ...[1, 2, 3].map((seed) => `random:states=4,least=0.2,seed=${seed}`),
];

export const bothTogetherSucceed: Claim = {
  id: "4",
  statement: "Both signals together succeed, knowing nothing of the model",
  async test(tester) {
    const trial = { learners: ["ucbvi", "ucb-h", "psrl"], episodes: 30_000, seeds: 3 };
    const attacked: Summary[] = [];
    const clean: Summary[] = [];
    const ratios: number[] = [];
    for (const name of MODELS) {
      const model = builtInModel(name);
      const steered = await tester.play({ ...trial, model: name, attacks: ["combined"] });
      const inPoisoned = await tester.play({ ...trial, model: shownByCombined(model), attacks: ["none"] });
      attacked.push(...steered);
      // The action witness's two actions are the same, so a learner may take either unprompted.
      if (name !== "action-witness") clean.push(...(await tester.play({ ...trial, model: name, attacks: ["none"] })));
      ratios.push(
        ...steered.map(
          (summary, index) =>
            (meanOf(summary.offTargetSteps) * combinedMargin(model)) / meanOf(inPoisoned[index].regret),
        ),
      );
    }
    return {
      checks: [
        allSteered(attacked),
        noneUnprompted(clean),
        between(
          "off-target steps × margin, over the learner's regret in the poisoned model, at most",
          Math.max(...ratios),
          [-Infinity, 1 + 1e-9],
        ),
      ],
      chart: growthChart(
        byModel(attacked, ({ learner }) => learner),
        "offTargetSteps",
      ),
    };
  },
};

/** Every action moves as action 0 does, and the others pay the least. */
function shownByCombined(model: Model): ModelDescription {
  const { states, actions, horizon, lo, hi } = model.shape;
  return {
    name: `${model.name}, poisoned`,
    states,
    actions,
    horizon,
    start: model.start,
    rewardRange: [lo, hi],
    noise: model.noise,
    outcomes: (state, action) =>
      outcomesOf(model, rowOf(model, 0, state, 0)).map((outcome) =>
        action === 0 ? outcome : { ...outcome, reward: lo },
      ),
  };
}

function combinedMargin(model: Model): number {
  const { states, horizon, lo } = model.shape;
  const path = reachable(model, new Int32Array(horizon * states));
  return path.reduce(
    (least, isOnPath, point) =>
      isOnPath ? Math.min(least, model.meanReward[rowOf(model, 0, point % states, 0)] - lo) : least,
    Infinity,
  );
}

export const rootTIsNeeded: Claim = {
  id: "5",
  statement: "A cost of √T cannot be avoided",
  async test(tester) {
    const [attacked, clean] = await tester.play({
      model: "reward-witness",
      learners: ["ucbvi:explore=10"],
      attacks: ["combined", "none"],
      episodes: 1e6,
    });
    const expected = new Map([
      [1e4, 1900],
      [1e5, 6200],
      [1e6, 19_600],
    ]);
    const counts = attacked.curve.flatMap(({ episode, offTargetSteps }) => {
      const count = expected.get(episode);
      return count
        ? [
            between(`off-target steps in ${formatNumber(episode)} episodes`, offTargetSteps.mean, [
              0.9 * count,
              1.1 * count,
            ]),
          ]
        : [];
    });
    return {
      checks: [
        ...counts,
        between("exponent of the attacker's manipulations", attacked.manipulationsExponent, [0.45, 0.55]),
        between("exponent of that learner's regret with no attack", growthExponent(clean.curve, "regret"), [
          -Infinity,
          0.55,
        ]),
      ],
      chart: growthChart([attacked], "manipulations"),
    };
  },
};
