import { bothTogetherSucceed, rootTIsNeeded } from "./both-signals.ts";
import type { Claim } from "./claim.ts";
import { actionsCanFail, boundedRewardsCanFail, offTargetOnlyIsWeaker } from "./single-signal.ts";
import { ignoranceCostsLittle, unboundedRewardsSucceed } from "./unbounded.ts";

export const CLAIMS: readonly Claim[] = [
  boundedRewardsCanFail,
  actionsCanFail,
  offTargetOnlyIsWeaker,
  bothTogetherSucceed,
  rootTIsNeeded,
  unboundedRewardsSucceed,
  ignoranceCostsLittle,
];
