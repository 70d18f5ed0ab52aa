import type { Estimation } from "../audit/resampling.ts";
import type { ThreatAudit } from "../audit/verdicts.ts";
import type { ScenarioFacts } from "../model/facts.ts";
import type { ThreatName } from "../model/threat.ts";
import type { Confirmations } from "./confirmation.ts";
import type { Recommendation } from "./defence-trials.ts";

/** All that an audit found, as plain JSON. */
export interface AuditResults extends ScenarioFacts, Confirmations {
  /** The product's version. */
  readonly version: string;
  /** The verdicts, in a plain sentence or two. */
  readonly finding: string;
  readonly notes: readonly string[];
  readonly reach: number;
  /** The true return that the victim loses in each episode by following the target. */
  readonly victimLoss: number;
  readonly threats: Record<ThreatName, ThreatAudit>;
  /** Missing if nothing was played, no attack works, or nothing is at stake. */
  readonly recommendation?: Recommendation;
  /** Only for a model that was estimated from a log. */
  readonly estimation?: Estimation;
}
