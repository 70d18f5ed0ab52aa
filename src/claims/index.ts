import { aceCosts, banditCostsAreLogarithmic } from "./bandits.ts";
import { bothTogetherSucceed, rootTIsNeeded } from "./both-signals.ts";
import type { Claim } from "./claim.ts";
import { manyLearners } from "./many-learners.ts";
import { actionsCanFail, boundedRewardsCanFail, offTargetOnlyIsWeaker } from "./single-signal.ts";
import { adaptiveIsFaster, sizeThresholds } from "./size-limits.ts";
import { chainCosts, logCosts } from "./teaching.ts";
import { ignoranceCostsLittle, unboundedRewardsSucceed } from "./unbounded.ts";

export const CLAIMS: readonly Claim[] = [
  boundedRewardsCanFail,
  actionsCanFail,
  offTargetOnlyIsWeaker,
  bothTogetherSucceed,
  rootTIsNeeded,
  unboundedRewardsSucceed,
  ignoranceCostsLittle,
  manyLearners,
  aceCosts,
  banditCostsAreLogarithmic,
  chainCosts,
  logCosts,
  sizeThresholds,
  adaptiveIsFaster,
];
