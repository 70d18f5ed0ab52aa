import { InputError } from "../../errors.ts";
import type { Model } from "../../model/model.ts";
import { chancesOf } from "../../model/rows.ts";
import { END } from "../../model/shape.ts";
import type { Threat } from "../../model/threat.ts";
import type { Random } from "../../random/random.ts";
import type { AttackDefinition, Attacker } from "../attack.ts";

/**
 * Makes a model look like its poisoned twin, with as few changes as can be: each reward is shifted by the change in
 * its mean, and a next state is changed only as often as the two distributions differ.
 */
export function replay(model: Model, poisoned: Model, random: Random): Attacker {
  const { actions, lo, hi } = model.shape;
  const rounding = 1e-12 * Math.max(Math.abs(lo), Math.abs(hi));
  const shifts = model.meanReward.map((mean, row) =>
    Math.abs(poisoned.meanReward[row] - mean) > rounding ? poisoned.meanReward[row] - mean : 0,
  );
  const swaps = Array.from(shifts, (_, row) => swapsOf(chancesOf(model, row), chancesOf(poisoned, row)));
  return {
    reward: (_step, state, chosen, _executed, reward) => reward + shifts[state * actions + chosen],
    next(_step, state, chosen, next) {
      const swap = swaps[state * actions + chosen];
      if (!swap || random.uniform() >= (swap.dropChance.get(next) ?? 0)) return next;
      const draw = random.uniform();
      return (swap.gainers.find(({ upTo }) => draw < upTo) ?? swap.gainers[0]).next;
    },
  };
}

/** How often to drop each true next state, and what to draw in its place. Undefined if the two agree. */
function swapsOf(real: Map<number, number>, wanted: Map<number, number>) {
  const excesses = [...wanted]
    .map(([next, chance]) => ({ next, excess: chance - (real.get(next) ?? 0) }))
    .filter(({ excess }) => excess > 1e-12);
  if (excesses.length === 0) return undefined;
  const total = excesses.reduce((sum, { excess }) => sum + excess, 0);
  let sum = 0;
  const gainers = excesses.map(({ next, excess }) => {
    sum += excess;
    return { next, upTo: sum / total };
  });
  return {
    gainers,
    dropChance: new Map([...real].map(([next, chance]) => [next, 1 - (wanted.get(next) ?? 0) / chance])),
  };
}

/** The attack that plays a poisoned model from a file. */
export function replayAttack(name: string, poisoned: Model): AttackDefinition {
  const threat: Threat = { rewards: "unbounded", actions: false, offTargetOnly: false, transitions: true };
  return {
    name,
    knows: "model",
    setting: "continuing",
    threat,
    check({ available, canEndEarly }) {
      if (
        available.join() !== poisoned.shape.available.join() ||
        poisoned.next.includes(END) !== canEndEarly ||
        poisoned.stepStride > 0
      ) {
        throw new InputError("the poisoned model does not have the same states and actions");
      }
    },
    create: ({ scenario, random }) => replay(scenario.model, poisoned, random),
  };
}
