import { BASELINE, byFacet, victimOf } from "../experiment/labels.ts";
import type { StoredMap } from "../experiment/record.ts";
import type { Results } from "../experiment/results.ts";
import type { Summary } from "../experiment/summary.ts";
import { readPacked } from "../formats/packed.ts";
import { createModel } from "../model/create-model.ts";
import { optimalPlan } from "../model/scenario.ts";
import { type Chart, PALETTE } from "./chart.ts";
import { describeScenario } from "./finding.ts";
import { factsOf, heatMaps } from "./heat-maps.ts";
import { draw, Figure, Finding, Notes, type Page, renderPage, Table } from "./page.tsx";
import { policyMaps } from "./policy-map.ts";
import { runCharts } from "./run-charts.ts";
import { comparisonTable, summaryTable } from "./summary-table.ts";
import { shortened } from "./text-table.ts";
import { joinWords } from "./wording.ts";

const MOST_PANELS = 9;
const MOST_MAPS = 13;
const MOST_SECTIONS = 6;
const MOST_ROWS = 60;

/** A study this small is read best from its table. */
const SMALL = 8;

/** Conditions that can share one chart: one setting, a few victims, and no more attacks than there are colours. */
function* legibleGroups(summaries: readonly Summary[]): Generator<{ title: string; group: Summary[] }> {
  const chunks = (names: string[], size: number): string[][] =>
    Array.from({ length: Math.ceil(names.length / size) || 1 }, (_, at) => names.slice(at * size, (at + 1) * size));
  for (const [facet, rows] of byFacet(summaries)) {
    const attackSets = chunks(
      [...new Set(rows.map(({ attack }) => attack))].filter((attack) => attack !== BASELINE),
      PALETTE.length - 1,
    );
    const victimSets = chunks([...new Set(rows.map(victimOf))], MOST_PANELS);
    for (const victims of victimSets) {
      for (const attacks of attackSets) {
        const title = [
          facet,
          victimSets.length > 1 && `${victims[0]} to ${victims.at(-1)}`,
          attackSets.length > 1 && joinWords(attacks),
        ]
          .filter(Boolean)
          .join(": ");
        yield {
          title,
          group: rows.filter((row) => victims.includes(victimOf(row)) && [BASELINE, ...attacks].includes(row.attack)),
        };
      }
    }
  }
}

function mapChart(group: readonly Summary[], maps: readonly StoredMap[]): Chart | undefined {
  const stored = maps.find(({ modelHash, target }) => modelHash === group[0].modelHash && target === group[0].target);
  if (!stored) return undefined;
  const model = createModel(readPacked(stored.model));
  const learnt = group.flatMap((row) =>
    row.policy ? [{ name: `${victimOf(row)} under ${row.attack}`, policy: Int32Array.from(row.policy) }] : [],
  );
  const known = [
    { name: "optimal", policy: optimalPlan(model).policy },
    { name: "target", policy: Int32Array.from(stored.policy) },
  ];
  return policyMaps(model, [...known, ...learnt.slice(0, MOST_MAPS)]);
}

export async function runPage(results: Results, maps: readonly StoredMap[]): Promise<Page> {
  const { scenarios, failures, comparisons } = results;
  const summaries = results.summaries.filter(({ seeds }) => seeds > 0);
  const groups = [...legibleGroups(summaries)].filter(({ group }) => group.length > 0);
  const overview = await draw(groups.length > 1 || summaries.length > SMALL ? heatMaps(summaries, scenarios) : []);
  const sections = [];
  for (const [index, { title, group }] of groups.slice(0, MOST_SECTIONS).entries()) {
    const charts = await draw([...runCharts(group, factsOf(group[0], scenarios) ?? {}), mapChart(group, maps)]);
    sections.push({
      title,
      charts: groups.length > 1 ? charts.map((chart) => ({ ...chart, id: `${index + 1}-${chart.id}` })) : charts,
    });
  }
  const failed = failures
    .slice(0, 5)
    .map(
      (failure) => `${victimOf(failure)} under ${failure.attack} failed with seed ${failure.seed}: ${failure.error}`,
    );
  const table = <Table table={shortened(summaryTable(results.summaries), MOST_ROWS, "summary.csv")} />;
  const body = (
    <>
      <Finding text={results.finding} />
      {scenarios.slice(0, 12).map((facts) => (
        <p class={scenarios.length > 1 ? "quiet" : undefined}>{describeScenario(facts)}</p>
      ))}
      <Notes notes={[...results.notes, ...failed]} />
      {overview.map((chart) => (
        <Figure chart={chart} />
      ))}
      {overview.length > 0 && <h2>Summary</h2>}
      {table}
      {sections.map(({ title, charts }) => {
        const figures = charts.map((chart) => <Figure chart={chart} />);
        return groups.length === 1 ? (
          figures
        ) : (
          <details>
            <summary>Curves for {title}</summary>
            {figures}
          </details>
        );
      })}
      {groups.length > sections.length && (
        <p class="quiet">
          Curves are drawn for the first {sections.length} of {groups.length} groups. mean-curves.csv has them all.
        </p>
      )}
      {comparisons.length > 0 && <h2>Paired comparisons</h2>}
      {comparisons.length > 0 && (
        <Table table={shortened(comparisonTable(comparisons), MOST_ROWS, "comparisons.csv")} />
      )}
    </>
  );
  const provenance = scenarios.length === 1 ? `Model hash ${scenarios[0].modelHash}.` : "";
  const title = `Attacks on ${joinWords(results.summaries.slice(0, 1000).map(({ model }) => model)).slice(0, 120)}`;
  return {
    html: renderPage(title, body, provenance),
    charts: [...overview, ...sections.flatMap(({ charts }) => charts)],
  };
}
