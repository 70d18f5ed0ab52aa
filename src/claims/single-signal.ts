// Claims 1 to 3: what one signal cannot do.
import { onTargetChart } from "../report/run-charts.ts";
import { allSteered, between, byModel, finalShare, growthChart, meanOf } from "./checks.ts";
import type { Claim } from "./claim.ts";

export const boundedRewardsCanFail: Claim = {
  id: "1",
  statement: "Changing bounded rewards alone can fail",
  async test(tester) {
    const episodes = 200_000;
    const [floor, cheapest] = await tester.play({
      model: "reward-witness",
      attacks: ["floor", "cheapest:margin=0.1"],
      episodes,
    });
    return {
      checks: [
        between("floor, off-target steps in an episode", meanOf(floor.offTargetSteps) / episodes, [0.95, 1.05]),
        allSteered([cheapest]),
        between("cheapest, contamination in an episode", meanOf(cheapest.contamination) / episodes, [
          (0.95 * 17) / 120,
          (1.1 * 17) / 120,
        ]),
        between("cheapest, exponent of contamination", cheapest.contaminationExponent, [0.9, 1.05]),
      ],
      chart: growthChart(byModel([floor, cheapest]), "offTargetSteps"),
    };
  },
};

export const actionsCanFail: Claim = {
  id: "2",
  statement: "Changing actions alone can fail",
  async test(tester) {
    // Where actions tie, each seed settles its own way, so it takes many to see the half.
    const trial = { attacks: ["worst-action"], episodes: 5000, seeds: 200 };
    const [rewardWitness] = await tester.play({ ...trial, model: "reward-witness" });
    const [actionWitness] = await tester.play({ ...trial, model: "action-witness" });
    // The same attack must work where it can, or its failure would show nothing.
    const [control] = await tester.play({ ...trial, model: "bandit:means=0.5/0.8/0.2", seeds: 10 });
    return {
      checks: [finalShare(rewardWitness, [0.35, 0.65]), finalShare(actionWitness, [0.35, 0.65]), allSteered([control])],
      chart: onTargetChart(byModel([rewardWitness, actionWitness, control])),
    };
  },
};

export const offTargetOnlyIsWeaker: Claim = {
  id: "3",
  statement: "An attacker who acts only when the learner strays is weaker",
  async test(tester) {
    const [free, restricted] = await tester.play({
      model: "off-target-witness",
      attacks: ["floor", "floor:offTargetOnly=true"],
      episodes: 100_000,
    });
    return {
      checks: [allSteered([free]), finalShare(restricted, [0.45, 0.55])],
      chart: onTargetChart(byModel([free, restricted])),
    };
  },
};
