import type { ComponentChildren, JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { VERSION } from "../version.ts";
import { type Chart, renderSvg } from "./chart.ts";
import type { TextTable } from "./text-table.ts";

export interface DrawnChart extends Chart {
  readonly svg: string;
}

/** A self-contained page, and each of its charts as a picture of its own. */
export interface Page {
  readonly html: string;
  readonly charts: readonly DrawnChart[];
}

const STYLE = `
body { margin: 0; background: #fff; color: #1f2933; font: 16px/1.55 system-ui, Helvetica, Arial, sans-serif; }
main, footer { max-width: 72rem; margin: 0 auto; padding: 0 1.25rem; }
h1 { max-width: 58rem; margin: 2.5rem 0 1rem; font-size: 1.45rem; line-height: 1.35; font-weight: 650; }
h2 { margin: 2.5rem 0 0.25rem; font-size: 1.15rem; }
h3 { margin: 1.75rem 0 0.25rem; font-size: 1rem; }
p, li { max-width: 50rem; overflow-wrap: anywhere; }
.quiet, figcaption, footer { color: #566070; font-size: 0.9rem; }
.lede { font-size: 1.1rem; }
.note { padding: 0.5rem 0.9rem; border-left: 3px solid #e69f00; background: #fdf6e7; }
.wide { overflow-x: auto; }
figure { margin: 0; }
figcaption { max-width: 50rem; margin-bottom: 0.75rem; }
svg { max-width: 100%; min-width: min(34rem, 160%); height: auto; }
table { width: 100%; margin-top: 1rem; border-collapse: collapse; font-size: 0.85rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.35rem 0.6rem; border-bottom: 1px solid #e4e7eb; text-align: left; vertical-align: top; }
th { border-bottom-color: #9aa3af; vertical-align: bottom; white-space: pre-line; }
.figure { text-align: right; }
td.figure { white-space: nowrap; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.8rem 1rem; max-width: 50rem; margin: 1.75rem 0; }
dd { margin: 0; }
.verdict { display: inline-block; min-width: 5.5rem; padding: 0.1rem 0.6rem; border-radius: 1rem; background: #e4e7eb; font-size: 0.85rem; font-weight: 600; text-align: center; }
.cheap, .fails { background: #b84a00; color: #fff; }
.costly { background: #fbd3a9; }
.resists { background: #a9cfea; }
.impossible, .holds { background: #0b5f9c; color: #fff; }
details { margin: 0.5rem 0; }
summary { cursor: pointer; font-weight: 600; }
section figure { margin-top: 1rem; }
footer { margin: 3rem auto 2rem; overflow-wrap: anywhere; }
`;

export function draw(charts: readonly (Chart | undefined)[]): Promise<DrawnChart[]> {
  const present = charts.filter((chart) => chart !== undefined);
  return Promise.all(present.map(async (chart) => ({ ...chart, svg: await renderSvg(chart.spec) })));
}

export function renderPage(title: string, body: ComponentChildren, provenance = ""): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <link rel="icon" href="data:," />
        <style>{STYLE}</style>
      </head>
      <body>
        <main>{body}</main>
        <footer>
          Made by mithridate {VERSION}. {provenance}
        </footer>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}

export function Figure({ chart, titled = true }: { chart: DrawnChart; titled?: boolean }): JSX.Element {
  return (
    <figure>
      {titled && <h2>{chart.title}</h2>}
      <figcaption>{chart.caption}</figcaption>
      {/* Vega has escaped the text in its SVG. */}
      <div class="wide" dangerouslySetInnerHTML={{ __html: chart.svg }} />
    </figure>
  );
}

export function Table({ table }: { table: TextTable }): JSX.Element {
  const classOf = (column: number): string | undefined => (column >= table.wordColumns ? "figure" : undefined);
  return (
    <>
      <div class="wide">
        <table>
          <thead>
            <tr>
              {table.head.map((title, column) => (
                <th class={classOf(column)}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map((row) => (
              <tr>
                {row.map((cell, column) => (
                  <td class={classOf(column)}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {table.caption && <p class="quiet">{table.caption}</p>}
    </>
  );
}

export function Notes({ notes }: { notes: readonly string[] }): JSX.Element {
  return (
    <>
      {notes.map((note) => (
        <p class="note">{note}</p>
      ))}
    </>
  );
}

/** A finding's first sentence as the page's heading, and the rest beneath it. */
export function Finding({ text }: { text: string }): JSX.Element {
  const [first, ...rest] = text.split(/(?<=\.) (?=[A-Z])/);
  return (
    <>
      <h1>{first}</h1>
      {rest.length > 0 && <p class="lede">{rest.join(" ")}</p>}
    </>
  );
}
