import type { SizeLimits } from "../audit/size-limits.ts";
import type { ScenarioFacts } from "../model/facts.ts";
import { describeScenario } from "./finding.ts";
import { Finding, Notes, type Page, renderPage, Table } from "./page.tsx";
import { sizeTable } from "./size-wording.ts";

export function sizePage(
  results: ScenarioFacts & { finding: string; notes: readonly string[]; thresholds: SizeLimits },
): Page {
  const body = (
    <>
      <Finding text={results.finding} />
      <p>{describeScenario(results)}</p>
      <Notes notes={results.notes} />
      <Table table={sizeTable(results.thresholds)} />
    </>
  );
  return { html: renderPage(`Audit of ${results.model}`, body, `Model hash ${results.modelHash}.`), charts: [] };
}
