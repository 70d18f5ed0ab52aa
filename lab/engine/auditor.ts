import { analyseThreats, auditsOf, type Verdict } from "../../src/audit/verdicts.ts";
import { scenarioFacts } from "../../src/model/facts.ts";
import type { ThreatName } from "../../src/model/threat.ts";
import { auditFinding, explainVerdict, POWERS } from "../../src/report/audit-wording.ts";
import type { Chart } from "../../src/report/chart.ts";
import { describeTarget } from "../../src/report/finding.ts";
import { leadHeatMap } from "../../src/report/lead-charts.ts";
import type { Settings } from "../settings.ts";
import { numbersOf, scenarioOf } from "./resolve.ts";

export interface Audit {
  readonly finding: string;
  readonly stakes: string;
  readonly verdicts: readonly {
    readonly threat: ThreatName;
    readonly verdict: Verdict;
    readonly power: string;
    readonly meaning: string;
  }[];
  readonly heatMap?: Chart;
  /** Whether asking again with the solver would add a price. */
  readonly lacksPrice: boolean;
}

const SOLVER_SECONDS = 10;

/** Without the solver the answer comes at once, and the solver is not even fetched. */
export async function auditOf(settings: Settings, withSolver: boolean): Promise<Audit> {
  const scenario = await scenarioOf(settings);
  const { reach = 1 } = numbersOf(settings);
  const analyses = await analyseThreats(scenario, { reach, solverSeconds: withSolver ? SOLVER_SECONDS : 0 });
  const audits = auditsOf(analyses);
  const lacksPrice = !withSolver && reach === 1 && audits.reward.verdict === "resists";
  const facts = scenarioFacts(scenario);
  return {
    finding: auditFinding(facts, audits),
    stakes: describeTarget(facts),
    verdicts: analyses.map(({ threat, audit }) => ({
      threat,
      verdict: audit.verdict,
      power: POWERS[threat],
      meaning:
        lacksPrice && threat === "reward" ? "Steering is not cheap. Finding its price…" : explainVerdict(threat, audit),
    })),
    heatMap: leadHeatMap(scenario, analyses),
    lacksPrice,
  };
}
