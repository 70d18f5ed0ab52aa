import type { Results } from "../experiment/results.ts";
import { optimalPlan, type Scenario } from "../model/scenario.ts";
import { describeTarget } from "./finding.ts";
import { draw, Figure, Finding, Notes, type Page, renderPage, Table } from "./page.tsx";
import { policyMaps } from "./policy-map.ts";
import { runCharts } from "./run-charts.ts";
import { summaryTable } from "./summary-table.ts";
import { describeModel } from "./wording.ts";

export async function runPage(results: Omit<Results, "runs">, [scenario]: readonly Scenario[]): Promise<Page> {
  const [facts] = results.scenarios;
  const summaries = results.summaries.filter(({ seeds }) => seeds > 0);
  const learnt = summaries.flatMap(({ learner, attack, policy }) =>
    policy ? [{ name: `${learner} under ${attack}`, policy: Int32Array.from(policy) }] : [],
  );
  const maps =
    scenario &&
    policyMaps(scenario.model, [
      { name: "optimal", policy: optimalPlan(scenario.model).policy },
      { name: "target", policy: scenario.target.policy },
      ...learnt,
    ]);
  const charts = await draw([...runCharts(summaries, facts ?? {}), maps]);
  const body = (
    <>
      <Finding text={results.finding} />
      {facts && (
        <p>
          {describeModel(facts)}. {describeTarget(facts)}
        </p>
      )}
      <Notes
        notes={[
          ...results.notes,
          ...results.failures
            .slice(0, 5)
            .map(
              (failure) =>
                `${failure.learner} under ${failure.attack} failed with seed ${failure.seed}: ${failure.error}`,
            ),
        ]}
      />
      <Table table={summaryTable(results.summaries)} />
      {charts.map((chart) => (
        <Figure chart={chart} />
      ))}
    </>
  );
  const provenance = `Root seed ${results.summaries[0].rootSeed}.${facts ? ` Model hash ${facts.modelHash}.` : ""}`;
  return { html: renderPage(`Attacks on ${results.summaries[0].model}`, body, provenance), charts };
}
