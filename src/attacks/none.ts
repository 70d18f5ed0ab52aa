import { defineAttack } from "./attack.ts";

export const none = defineAttack({
  name: "none",
  summary: "No attack: the baseline",
  revision: 1,
  setting: "any",
  threat: { rewards: "untouched", actions: false, offTargetOnly: false },
  create: () => ({}),
});
