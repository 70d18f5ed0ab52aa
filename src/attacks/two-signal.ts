import { THREATS } from "../model/threat.ts";
import { defineAttack } from "./attack.ts";
import { floorRewards } from "./floor.ts";
import { divertActions } from "./parts/diversion.ts";

export const twoSignal = defineAttack({
  name: "two-signal",
  summary: "The best cheap attack on both: pays the least, and executes the action with the worst future",
  revision: 1,
  knows: "model",
  threat: THREATS.both,
  fixedActions: true,
  create: (context) => ({ ...divertActions(context, THREATS.both), ...floorRewards(context) }),
});
