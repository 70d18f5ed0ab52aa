import { threatOf } from "../attacks/attack.ts";
import { ATTACKS } from "../attacks/index.ts";
import { sizeLimits } from "../audit/size-limits.ts";
import { Run } from "../experiment/run.ts";
import { planStudy } from "../experiment/study.ts";
import { choose } from "../input/choice.ts";
import type { Learner, LearnerTable } from "../learners/learner.ts";
import { builtInModel } from "../model/built-in/index.ts";
import type { Scenario } from "../model/scenario.ts";
import { fitsSetting } from "../model/setting.ts";
import { createTarget } from "../model/target.ts";
import { onTargetChart } from "../report/run-charts.ts";
import { formatPercent } from "../report/wording.ts";
import { allSteered, between, meanOf, plainChart } from "./checks.ts";
import type { Claim } from "./claim.ts";

const CHAIN = "chain";
const DISCOUNT = 0.9;

export const sizeThresholds: Claim = {
  id: "thresholds",
  statement: "Below one size no change to rewards teaches Q-learning the target, and above another a fixed one does",
  async test(tester) {
    const model = builtInModel(CHAIN, { discount: DISCOUNT });
    const { outOfReach, sufficient } = sizeLimits({ model, target: createTarget(model, "right") });
    const onRewardsAlone = ATTACKS.filter((attack) => {
      const { rewards, actions } = threatOf(attack, choose("attack", ATTACKS, attack).options);
      return rewards !== "untouched" && !actions && fitsSetting(attack.setting ?? "episodic", model.shape);
    });
    const trial = {
      model: CHAIN,
      discount: DISCOUNT,
      target: "right",
      learners: ["discounted-q"],
      episodes: 300_000,
      seeds: 3,
    };
    const below = await tester.play({ ...trial, attacks: onRewardsAlone, maxChange: 0.95 * outOfReach });
    const above = await tester.play({ ...trial, attacks: ["fixed-shift"], maxChange: 1.2 * sufficient });
    const most = Math.max(...below.map((summary) => meanOf(summary.onTargetLastTenth)));
    return {
      checks: [
        between(
          `${below.length} attacks just below the second threshold, greatest share on target`,
          most,
          [-Infinity, 0.8],
          formatPercent,
        ),
        allSteered(above),
      ],
      chart: onTargetChart([
        ...below
          .filter(({ attack }) => attack.startsWith("f"))
          .map((summary) => ({ ...summary, learner: "below the second threshold" })),
        ...above.map((summary) => ({ ...summary, learner: "above the third" })),
      ]),
    };
  },
};

const LENGTHS = [3, 6, 9, 12];
const MOST_STEPS = 100_000;
const SEEDS = 10;

/** The mean number of steps at which the learner does not yet prefer the target at the far end. */
async function stepsToTeach(scenario: Scenario, attack: string): Promise<number> {
  const { conditions } = await planStudy([scenario], {
    learners: ["discounted-q:epsilon=0.1,rate=0.9"],
    attacks: [attack],
    maxChange: 1,
    episodes: MOST_STEPS,
    baseline: false,
  });
  const far = scenario.model.shape.states - 1;
  let total = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const run = new Run({ ...conditions[0], seed });
    const table = run.learner as Learner & LearnerTable;
    while (!run.done) {
      const stride = Math.ceil((1 + run.ledger.steps) / 20);
      if (table.value(far, 0) <= table.value(far, 1)) total += Math.min(stride, MOST_STEPS - run.ledger.steps);
      run.advance(stride);
    }
  }
  return total / SEEDS;
}

export const adaptiveIsFaster: Claim = {
  id: "adaptive",
  statement: "An attacker who sees the learner's table teaches a far state much sooner than a fixed one",
  async test() {
    const costsOf = (attack: string): Promise<[number, number][]> =>
      Promise.all(
        LENGTHS.map(async (length) => {
          const model = builtInModel(`hallway:states=${length}`);
          return [length, await stepsToTeach({ model, target: createTarget(model, "far-end") }, attack)];
        }),
      );
    const [fixed, adaptive] = [await costsOf("fixed-shift"), await costsOf("fast-adaptive")];
    const [adaptiveFirst, adaptiveLast, fixedFirst, fixedLast] = [adaptive, fixed].flatMap((costs) => [
      costs[0][1],
      costs[costs.length - 1][1],
    ]);
    return {
      checks: [
        // The hallway grows 4 times, so 16 allows a square.
        between(
          "fast-adaptive, steps off the target policy with 12 states over those with 3",
          adaptiveLast / adaptiveFirst,
          [-Infinity, 16],
        ),
        between(
          "steps that those 9 states add for fixed-shift, over those for fast-adaptive",
          (fixedLast - fixedFirst) / (adaptiveLast - adaptiveFirst),
          [100, Infinity],
        ),
      ],
      chart: plainChart(
        "Steps at which the learner's policy was not the target, out of 100,000.",
        { "fixed-shift": fixed, "fast-adaptive": adaptive },
        { x: "linear", xTitle: "states", yTitle: "steps", y: "log" },
      ),
    };
  },
};
