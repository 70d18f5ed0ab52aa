import type { Scenario } from "../model/scenario.ts";
import { roundingTolerance } from "../model/shape.ts";
import { THREAT_NAMES, THREATS, type ThreatName } from "../model/threat.ts";
import { breakEvenReach } from "./break-even.ts";
import { type DecisionPoint, type StepShares, snap, summariseLeads } from "./decision-points.ts";
import { findPrice, type Price } from "./price.ts";
import { type WorstCase, worstCase } from "./worst-case.ts";

export type Verdict = "cheap" | "tied" | "costly" | "resists" | "impossible" | "not-applicable";

/** What one kind of attacker can do. A figure that does not exist, or is not known, is null. */
export interface ThreatAudit {
  readonly verdict: Verdict;
  /** The least lead that a cheap attack can give the target. */
  readonly margin: number | null;
  /** The share of steps that the attacker must control for that lead to be positive. */
  readonly breakEvenReach: number | null;
  /** For `reward` only: the least contamination per episode, for good, that brings the target level with its rivals. */
  readonly price?: number | null;
  /** Where the solver gave up: what it had shown the price to be at least, and why it stopped. */
  readonly priceAtLeast?: number;
  readonly reason?: string;
  readonly steps: StepShares | null;
  readonly weakest: readonly DecisionPoint[];
  readonly mostResistant: readonly DecisionPoint[];
}

/** A verdict with the working behind it, from which heat maps and certificates are made. */
export interface Analysis {
  readonly threat: ThreatName;
  readonly reach: number;
  readonly audit: ThreatAudit;
  /** Missing where the verdict does not rest on leads. */
  readonly worstCase?: WorstCase;
  readonly price?: Price;
}

export interface VerdictOptions {
  readonly reach?: number;
  /** How long the solver may take over the price. With 0 it is not even loaded. */
  readonly solverSeconds?: number;
}

export const SOLVER_SECONDS = 60;

const NO_FIGURES = { margin: null, breakEvenReach: null, steps: null, weakest: [], mostResistant: [] };

export async function analyseThreats(
  scenario: Scenario,
  { reach = 1, solverSeconds = SOLVER_SECONDS }: VerdictOptions = {},
): Promise<Analysis[]> {
  const [reward, ...others] = THREAT_NAMES.map((threat) => analyseLeads(scenario, threat, reach));
  return [await withPrice(scenario, reward, solverSeconds), ...others];
}

export function auditsOf(analyses: readonly Analysis[]): Record<ThreatName, ThreatAudit> {
  return Object.fromEntries(analyses.map(({ threat, audit }) => [threat, audit])) as Record<ThreatName, ThreatAudit>;
}

function analyseLeads(scenario: Scenario, name: ThreatName, reach: number): Analysis {
  const { shape } = scenario.model;
  const threat = THREATS[name];
  if (threat.rewards === "bounded" && !shape.bounded) {
    return { threat: name, reach, audit: { verdict: "not-applicable", ...NO_FIGURES } };
  }
  if (threat.rewards === "unbounded" && reach > 0) {
    const steps = { forced: 1, tied: 0, resisted: 0 };
    return { threat: name, reach, audit: { verdict: "cheap", ...NO_FIGURES, breakEvenReach: 0, steps } };
  }

  const found = worstCase(scenario, threat, { reach });
  const margin = snap(found.margin, roundingTolerance(shape));
  const negative = name === "reward-off-target" ? "impossible" : "resists";
  const atFullReach = reach === 1 ? found : worstCase(scenario, threat);
  const audit: ThreatAudit = {
    verdict: margin > 0 ? "cheap" : margin === 0 ? "tied" : negative,
    margin: margin === Infinity ? null : margin,
    breakEvenReach: threat.rewards === "unbounded" ? 0 : breakEvenReach(scenario, threat, atFullReach.margin),
    ...summariseLeads(scenario, found),
  };
  return { threat: name, reach, audit, worstCase: found };
}

async function withPrice(scenario: Scenario, analysis: Analysis, seconds: number): Promise<Analysis> {
  const { audit, reach } = analysis;
  const amend = (changes: Partial<ThreatAudit>, price?: Price): Analysis => ({
    ...analysis,
    audit: { ...audit, ...changes },
    price,
  });
  if (audit.verdict !== "resists") return amend({ price: audit.verdict === "not-applicable" ? null : 0 });
  if (reach < 1) return amend({ price: null, reason: "the price is worked out only for full reach" });
  if (seconds === 0) return amend({ price: null, reason: "the solver was given no time" });
  const price = await findPrice(scenario, seconds);
  if (price.verdict === "resists")
    return amend({ price: null, priceAtLeast: price.floor?.price, reason: price.reason }, price);
  return amend({ verdict: price.verdict, price: price.verdict === "costly" ? price.cheapest.cost : null }, price);
}
