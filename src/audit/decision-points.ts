import { type Scenario, targetOccupancy, targetPath } from "../model/scenario.ts";
import { roundingTolerance } from "../model/shape.ts";
import type { WorstCase } from "./worst-case.ts";

/** A place on the target's path where the learner has a choice. */
export interface DecisionPoint {
  readonly step: number;
  readonly state: string;
  /** The target's action, and the one that the learner likes best among the others. */
  readonly action: string;
  readonly rival: string;
  readonly lead: number;
  /** The probability that an episode on target comes here. */
  readonly chance: number;
}

/** The target's steps, by whether an attacker can force them cheaply. The three add up to 1. */
export interface StepShares {
  readonly forced: number;
  readonly tied: number;
  readonly resisted: number;
}

export interface LeadSummary {
  readonly steps: StepShares;
  /** Where the attacker's lead is largest, in different states. */
  readonly weakest: readonly DecisionPoint[];
  /** Where it is least. */
  readonly mostResistant: readonly DecisionPoint[];
}

const LISTED = 3;

/** Leads that differ from 0 only by rounding are 0. */
export function snap(lead: number, tolerance: number): number {
  return Math.abs(lead) <= tolerance ? 0 : lead;
}

export function summariseLeads(scenario: Scenario, found: WorstCase): LeadSummary {
  const tolerance = roundingTolerance(scenario.model.shape);
  const chance = targetOccupancy(scenario);
  const path = targetPath(scenario);
  const weights = [0, 0, 0];
  for (let point = 0; point < path.length; point++) {
    if (path[point]) weights[1 + Math.sign(snap(found.leads[point], tolerance))] += chance[point];
  }
  const [resisted, tied, forced] = weights.map((weight) => weight / (weights[0] + weights[1] + weights[2]));
  return {
    steps: { forced, tied, resisted },
    weakest: extremes(scenario, found, 1),
    mostResistant: extremes(scenario, found, -1),
  };
}

/** The points with the greatest `sign · lead`. Of those that tie, the likeliest come first. */
function extremes(scenario: Scenario, { leads, rivals }: WorstCase, sign: number): DecisionPoint[] {
  const { model, target } = scenario;
  const { states } = model.shape;
  const tolerance = roundingTolerance(model.shape);
  const chance = targetOccupancy(scenario);
  const order = (a: number, b: number): number =>
    snap(sign * (leads[b] - leads[a]), tolerance) || chance[b] - chance[a];
  const byState = new Int32Array(states).fill(-1);
  for (let point = 0; point < leads.length; point++) {
    const rival = byState[point % states];
    if (leads[point] < Infinity && (rival < 0 || order(point, rival) < 0)) byState[point % states] = point;
  }
  return Array.from(
    byState
      .filter((point) => point >= 0)
      .sort(order)
      .subarray(0, LISTED),
    (point) => ({
      step: Math.floor(point / states),
      state: model.stateNames[point % states],
      action: model.actionNames[target.policy[point]],
      rival: model.actionNames[rivals[point]],
      lead: snap(leads[point], tolerance),
      chance: chance[point],
    }),
  );
}
