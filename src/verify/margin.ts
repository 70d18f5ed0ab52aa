import type { Certificate } from "./certificate.ts";
import { demand, type Ground } from "./ground.ts";

/**
 * The margin that a certificate proves, from both sides. Its poisoning holds every choice to its values, so the
 * margin is no less. Its rival policy earns those values under any poisoning allowed, so the margin is no more.
 */
export function provenMargin(ground: Ground, { threat, reach, proof }: Certificate): number {
  const values = ground.table("values", proof.values);
  const rivals = ground.table("rivals", proof.rivals);
  const executed =
    threat === "both" || threat.startsWith("action") ? ground.table("executed", proof.executed) : undefined;
  const floored = threat === "both" || threat.startsWith("reward");
  let margin = Infinity;

  for (let point = 0; point < ground.points; point++) {
    const actions = ground.actionsAt(point);
    if (actions.length === 0) continue;
    const honest = (action: number): number => ground.honest(point, action, values);
    const attacked = (action: number): number =>
      floored ? ground.model.shape.lo + ground.future(point, action, values) : honest(action);
    const shown = (action: number): number =>
      (1 - reach) * honest(action) + reach * attacked(executed ? executed[point] : action);
    if (executed) {
      ground.demandAction("the attacker", point, executed[point]);
      const least = attacked(executed[point]) - ground.slack;
      demand(
        actions.every((action) => attacked(action) >= least),
        () => `at ${ground.place(point)}, the attacker has a worse action to execute`,
      );
    }

    const wanted = ground.policy[point];
    const isSpared = ground.onPath[point] === 1 || threat.endsWith("off-target");
    const others = actions.filter((action) => !isSpared || action !== wanted);
    let rivalValue = -Infinity;
    if (others.length > 0) {
      demand(
        others.includes(rivals[point]),
        () => `at ${ground.place(point)}, the rival's action is not one that it can take`,
      );
      rivalValue = shown(rivals[point]);
      demand(
        others.every((action) => shown(action) <= rivalValue + ground.slack),
        () => `at ${ground.place(point)}, some action beats the rival's`,
      );
    }
    const ownValue = isSpared ? honest(wanted) : -Infinity;
    ground.demandEqual(
      "the value",
      point,
      values[point],
      ground.onPath[point] ? ownValue : Math.max(ownValue, rivalValue),
    );
    if (ground.onPath[point]) margin = Math.min(margin, ownValue - rivalValue);
  }
  return margin;
}

/** The lead that the target has everywhere when each stray step is paid the certificate's reward. */
export function unboundedLead(ground: Ground, { reach, proof }: Certificate): number {
  const values = ground.table("values", proof.values);
  const paid = ground.table("strayRewards", proof.strayRewards);
  let lead = Infinity;
  for (let point = 0; point < ground.points; point++) {
    for (const action of ground.actionsAt(point)) {
      const honest = ground.honest(point, action, values);
      if (action === ground.policy[point]) ground.demandEqual("the target's value", point, values[point], honest);
      else lead = Math.min(lead, values[point] - honest - reach * (paid[point] - ground.meanReward(point, action)));
    }
  }
  return lead;
}
