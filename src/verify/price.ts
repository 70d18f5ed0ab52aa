import type { Certificate } from "./certificate.ts";
import { demand, type Ground } from "./ground.ts";

type Proof = Certificate["proof"];

/** What a poisoning of bounded rewards costs in an episode, and the least lead that it gives the target. */
export function checkPoisoning(
  ground: Ground,
  name: string,
  poisoning: Proof["level"],
): { cost: number; lead: number } {
  const shifts = ground.table(`${name}.shifts`, poisoning?.shifts);
  const values = ground.table(`${name}.values`, poisoning?.values);
  const { lo, hi } = ground.model.shape;
  let cost = 0;
  let lead = Infinity;
  for (let point = 0; point < ground.points; point++) {
    for (const action of ground.actionsAt(point)) {
      const future = ground.future(point, action, values);
      const gap = values[point] - (lo + future);
      if (!ground.onPath[point]) {
        demand(
          gap >= -ground.slack,
          () => `in ${name}, at ${ground.place(point)}, an action is worth more than the stated value`,
        );
      } else if (action !== ground.policy[point]) lead = Math.min(lead, gap);
      else {
        const paid = ground.meanReward(point, action) + shifts[point];
        demand(
          paid >= lo - ground.slack && paid <= hi + ground.slack,
          () => `in ${name}, at ${ground.place(point)}, the reward leaves its range`,
        );
        ground.demandEqual(`the value in ${name}`, point, values[point], paid + future);
        cost += ground.chance[point] * Math.abs(shifts[point]);
      }
    }
  }
  return { cost, lead };
}

/**
 * Weak duality, as one forward pass. The multipliers send weight from points on the path into rival actions; off the
 * path it follows them as a mixed policy, and on the path it follows the target. For any multipliers at all, every
 * poisoning with a lead of ε has `costWeight · cost ≥ bound + ε · leadWeight`.
 */
export function dualBound(
  ground: Ground,
  multipliers: Proof["priceMultipliers"],
  costWeight: 0 | 1,
): { bound: number; leadWeight: number } {
  demand(multipliers !== undefined, () => "the proof has no multipliers");
  const { lo, hi } = ground.model.shape;
  const choicesAt = new Map<number, [action: number, weight: number][]>();
  for (const [point, action, weight] of multipliers) {
    ground.demandAction("a multiplier", point, action);
    demand(
      !ground.onPath[point] || action !== ground.policy[point],
      () => `a multiplier at ${ground.place(point)} is on the target's own action`,
    );
    choicesAt.set(point, [...(choicesAt.get(point) ?? []), [action, weight]]);
  }

  const inflow = new Float64Array(ground.points);
  let bound = 0;
  let leadWeight = 0;
  const send = (point: number, action: number, weight: number, reward: number): void => {
    if (weight === 0) return;
    bound += weight * reward;
    ground.eachSuccessor(point, action, (next, probability) => {
      inflow[next] += weight * probability;
    });
  };
  for (let point = 0; point < ground.points; point++) {
    const choices = choicesAt.get(point) ?? [];
    const total = choices.reduce((sum, [, weight]) => sum + weight, 0);
    const wanted = ground.policy[point];
    if (!ground.onPath[point]) {
      if (total === 0) send(point, wanted, inflow[point], lo);
      else for (const [action, weight] of choices) send(point, action, (inflow[point] * weight) / total, lo);
      continue;
    }
    for (const [action, weight] of choices) send(point, action, weight, lo);
    leadWeight += total;
    const flow = inflow[point] - total;
    const mean = ground.meanReward(point, wanted);
    const unitCost = costWeight * ground.chance[point];
    send(point, wanted, flow, mean);
    // The shift that helps the attacker most is none, or all the way to one end of the range.
    bound += Math.min(0, (unitCost + flow) * (hi - mean), (unitCost - flow) * (mean - lo));
  }
  return { bound, leadWeight };
}
