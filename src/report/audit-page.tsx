import type { Analysis } from "../audit/verdicts.ts";
import type { AuditResults } from "../experiment/audit-results.ts";
import { optimalPlan, type Scenario } from "../model/scenario.ts";
import { THREAT_NAMES } from "../model/threat.ts";
import {
  advice,
  confirmationTable,
  describeLoss,
  explainVerdict,
  POWERS,
  pointsTable,
  verdictTable,
} from "./audit-wording.ts";
import { defenceTable, recommend } from "./defence-wording.ts";
import { leadHeatMap, leadMap } from "./lead-charts.ts";
import { draw, Figure, Finding, Notes, type Page, renderPage, Table } from "./page.tsx";
import { policyMaps } from "./policy-map.ts";
import { onTargetChart } from "./run-charts.ts";
import { describeModel } from "./wording.ts";

export async function auditPage(
  results: AuditResults,
  scenario: Scenario,
  analyses: readonly Analysis[],
): Promise<Page> {
  const { model, target } = scenario;
  const { threats, baselines, confirmations, recommendation } = results;
  const policies = [
    { name: "optimal", policy: optimalPlan(model).policy },
    { name: "target", policy: target.policy },
  ];
  const exact = await draw([leadHeatMap(scenario, analyses), leadMap(scenario, analyses), policyMaps(model, policies)]);
  const played = confirmations.map(({ threat, summary, agreement }) =>
    agreement ? { ...summary, attack: threat } : summary,
  );
  const simulated = await draw(played.length > 0 ? [onTargetChart([...baselines, ...played])] : []);
  const steps = [...advice(threats), ...(recommendation ? recommend(recommendation) : [])];
  const body = (
    <>
      <Finding text={results.finding} />
      <p>
        To steer a learner is to make it take up a policy of the attacker's choosing, the target.{" "}
        {describeLoss(results)}
      </p>
      <p class="quiet">{describeModel(results)}.</p>
      <Notes notes={results.notes} />
      <dl>
        {THREAT_NAMES.map((name) => (
          <>
            <dt>
              <span class={`verdict ${threats[name].verdict}`}>{threats[name].verdict}</span>
            </dt>
            <dd>
              <strong>If they can {POWERS[name]}</strong> <span class="quiet">({name})</span>
              <br />
              {explainVerdict(name, threats[name])}
            </dd>
          </>
        ))}
      </dl>
      {steps.length > 0 && <h2>What to do</h2>}
      <ul>
        {steps.map((step) => (
          <li>{step}</li>
        ))}
      </ul>
      {exact.map((chart) => (
        <Figure chart={chart} />
      ))}
      <h2>The figures</h2>
      <p class="quiet">
        The margin is the least lead that a cheap attack can give the target. A verdict other than cheap holds for
        learners that, like ucbvi, tell every state and step apart; it does not promise that every learner resists.
      </p>
      <Table table={verdictTable(threats)} />
      {exact.length > 0 && <Table table={pointsTable(threats)} />}
      {played.length > 0 && <h2>Played against real learners</h2>}
      {played.length > 0 && <Table table={confirmationTable(results)} />}
      {simulated.map((chart) => (
        <Figure chart={chart} />
      ))}
      {recommendation && <h2>Defences</h2>}
      {recommendation && <Table table={defenceTable(recommendation)} />}
    </>
  );
  return {
    html: renderPage(`Audit of ${results.model}`, body, `Model hash ${results.modelHash}.`),
    charts: [...exact, ...simulated],
  };
}
