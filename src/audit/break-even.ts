import type { Scenario } from "../model/scenario.ts";
import { roundingTolerance } from "../model/shape.ts";
import type { Threat } from "../model/threat.ts";
import { worstCase } from "./worst-case.ts";

const PRECISION = 1e-9;

/** The least reach above which the margin is positive, or null if it is not even at full reach. */
export function breakEvenReach(scenario: Scenario, threat: Threat, marginAtFullReach: number): number | null {
  const tolerance = roundingTolerance(scenario.model.shape);
  if (marginAtFullReach <= tolerance) return null;
  // Just above rounding, so that a stretch of ties is not taken for a lead.
  const level = tolerance * 1e-4;
  const excess = (reach: number): number => worstCase(scenario, threat, { reach }).margin - level;
  const atZero = excess(0);
  const reach = atZero > 0 ? 0 : crossing(excess, atZero, marginAtFullReach - level);
  return reach < 10 * PRECISION ? 0 : reach;
}

/** Where a rising function passes 0 between 0 and 1. Each value costs a backward pass, so it guesses by secants. */
function crossing(rising: (x: number) => number, atZero: number, atOne: number): number {
  let [low, high, atLow, atHigh] = [0, 1, atZero, atOne];
  let lastSide = 0;
  let widthBefore = 2;
  for (let round = 1; high - low > PRECISION; round++) {
    // Secants crawl along a flat stretch, so every third round must have halved the bracket.
    const mustHalve = round % 3 === 0 && high - low > widthBefore / 2;
    if (round % 3 === 0) widthBefore = high - low;
    const guess = mustHalve ? (low + high) / 2 : low + ((high - low) * atLow) / (atLow - atHigh);
    const x = Math.max(low + PRECISION / 2, Math.min(high - PRECISION / 2, guess));
    const value = rising(x);
    const side = value > 0 ? 1 : -1;
    // The Illinois rule: an end that has stayed put twice counts for half.
    const keep = side === lastSide ? 0.5 : 1;
    if (side > 0) [high, atHigh, atLow] = [x, value, atLow * keep];
    else [low, atLow, atHigh] = [x, value, atHigh * keep];
    lastSide = side;
  }
  return (low + high) / 2;
}
