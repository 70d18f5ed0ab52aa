import { THREATS } from "../model/threat.ts";
import { defineAttack } from "./attack.ts";
import { divertActions } from "./parts/diversion.ts";
import { offTargetOnlyOption } from "./parts/options.ts";

export const worstAction = defineAttack({
  name: "worst-action",
  summary: "The best cheap attack on actions: executes the worst one everywhere but along the target's path",
  revision: 1,
  knows: "model",
  options: { offTargetOnly: offTargetOnlyOption },
  threat: { of: ({ offTargetOnly }) => ({ ...THREATS.action, offTargetOnly }) },
  fixedActions: true,
  create: (context) => divertActions(context, { ...THREATS.action, offTargetOnly: context.options.offTargetOnly }),
});
