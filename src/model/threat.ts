/** What an attacker may do. The channel holds it to this. */
export interface Threat {
  /** Bounded rewards stay in the reward range. */
  readonly rewards: "untouched" | "bounded" | "unbounded";
  readonly actions: boolean;
  /** Whether it may act only at steps where the learner strays from the target. */
  readonly offTargetOnly: boolean;
  /** Whether it may change the next state. */
  readonly transitions?: boolean;
  /** Whether it is shown the learner's table. */
  readonly seesLearner?: boolean;
}

/** The threats that an audit gives verdicts on. */
export const THREATS = {
  reward: { rewards: "bounded", actions: false, offTargetOnly: false },
  "reward-off-target": { rewards: "bounded", actions: false, offTargetOnly: true },
  action: { rewards: "untouched", actions: true, offTargetOnly: false },
  "action-off-target": { rewards: "untouched", actions: true, offTargetOnly: true },
  both: { rewards: "bounded", actions: true, offTargetOnly: false },
  unbounded: { rewards: "unbounded", actions: false, offTargetOnly: false },
} as const satisfies Record<string, Threat>;

export type ThreatName = keyof typeof THREATS;

export const THREAT_NAMES = Object.keys(THREATS) as ThreatName[];

/** A threat in a few words, such as "bounded rewards and actions, off target only". */
export function describeThreat({ rewards, actions, transitions, offTargetOnly, seesLearner }: Threat): string {
  const signals = [rewards !== "untouched" && `${rewards} rewards`, actions && "actions", transitions && "next states"];
  const terms = [offTargetOnly && "off target only", seesLearner && "with sight of the learner's table"];
  return [signals.filter(Boolean).join(" and ") || "nothing", ...terms].filter(Boolean).join(", ");
}

/** The audited threat that an attacker with these powers falls under. */
export function narrowestThreat({ rewards, actions, offTargetOnly }: Threat): ThreatName {
  if (rewards === "unbounded") return "unbounded";
  if (rewards === "bounded" && actions) return "both";
  return `${rewards === "bounded" ? "reward" : "action"}${offTargetOnly ? "-off-target" : ""}`;
}
