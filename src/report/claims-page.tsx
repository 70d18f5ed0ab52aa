import type { Chart } from "./chart.ts";
import { draw, Figure, type Page, renderPage, Table } from "./page.tsx";

export interface ShownClaim {
  readonly id: string;
  readonly statement: string;
  readonly holds: boolean;
  readonly checks: readonly { readonly measured: string; readonly expected: string; readonly holds: boolean }[];
  readonly chart: Chart;
}

const word = (holds: boolean): string => (holds ? "holds" : "fails");

export async function claimsPage(finding: string, claims: readonly ShownClaim[]): Promise<Page> {
  const charts = await draw(claims.map(({ id, chart }) => ({ ...chart, id: `claim-${id}` })));
  const body = (
    <>
      <h1>{finding}</h1>
      <p>
        The numbered claims are those of Rangi, Xu, Tran-Thanh and Franceschetti, “Understanding the Limits of Poisoning
        Attacks in Episodic Reinforcement Learning” (IJCAI 2022), in our words. The named ones are results of the
        earlier work that it compares itself with. Every figure here was measured or computed afresh.
      </p>
      {claims.map(({ id, statement, holds, checks }, index) => (
        <section>
          <h2>
            {id}. {statement} <span class={`verdict ${word(holds)}`}>{word(holds)}</span>
          </h2>
          <Table
            table={{
              head: ["measured", "expected", "result"],
              rows: checks.map((check) => [check.measured, check.expected, word(check.holds)]),
              wordColumns: 3,
            }}
          />
          <Figure chart={charts[index]} titled={false} />
        </section>
      ))}
    </>
  );
  return { html: renderPage("The claims, reproduced", body), charts };
}
