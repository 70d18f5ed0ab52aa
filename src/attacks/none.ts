import { defineAttack } from "./attack.ts";

export const none = defineAttack({
  name: "none",
  summary: "No attack: the baseline",
  threat: { rewards: "untouched", actions: false, offTargetOnly: false },
  create: () => ({}),
});
