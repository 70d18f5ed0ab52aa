import type { TopLevelSpec } from "vega-lite";
import { BASELINE } from "../experiment/labels.ts";
import type { Estimate } from "../experiment/statistics.ts";
import { GREY, PALETTE } from "./chart.ts";

export interface Series {
  /** Series with the same panel are drawn together. */
  readonly panel: string;
  /** Series with the same name share a colour. */
  readonly name: string;
  readonly points: readonly ({ readonly x: number } & Estimate)[];
  /** A few words to print in the panel's corner. */
  readonly note?: string;
}

/** A labelled straight line, drawn in every panel. */
export interface Guide {
  readonly label: string;
  readonly from: readonly [x: number, y: number];
  readonly to: readonly [x: number, y: number];
}

export interface LineChart {
  readonly series: readonly Series[];
  readonly guides?: readonly Guide[];
  readonly xTitle?: string;
  /** By default, logarithmic. */
  readonly x?: "linear";
  readonly yTitle: string;
  readonly y: "share" | "log" | "linear";
  /** Every name in use on the page, so that each keeps its colour from chart to chart. */
  readonly names?: readonly string[];
}

/** Once the colours are used up, the dashes change. */
const DASHES = [
  [1, 0],
  [7, 3],
  [2, 2],
  [9, 2, 2, 2],
];

/** Lines with 95% bands in panels side by side. */
export function lineChart(chart: LineChart): TopLevelSpec {
  const { series, xTitle = "episode", yTitle } = chart;
  const panels = [...new Set(series.map(({ panel }) => panel))];
  const xs = series.flatMap(({ points }) => points.map(({ x }) => x));
  const xDomain = [
    xs.reduce((a, b) => Math.min(a, b), Infinity),
    xs.reduce((a, b) => Math.max(a, b), chart.x ? -Infinity : 2),
  ];
  const x = {
    field: "x",
    type: "quantitative",
    title: xTitle,
    scale: { type: chart.x ?? "log", domain: xDomain, nice: false },
    axis: chart.x ? { tickCount: 6 } : logAxis(xDomain),
  } as const;
  const y = { field: "mean", type: "quantitative", title: yTitle, ...yStyle(chart) } as const;
  const { stroke, strokeDash, fill } = seriesStyle(chart);
  const only = (kind: string): { filter: { field: string; equal: string } }[] => [
    { filter: { field: "kind", equal: kind } },
  ];
  const columns = panels.length === 4 ? 2 : Math.min(panels.length, 3);
  return {
    data: { values: rowsOf(chart, panels) },
    facet: { field: "panel", type: "nominal", sort: panels, title: null },
    columns,
    resolve: { axis: { x: "independent" } },
    spec: {
      width: [640, 400, 270][columns - 1] ?? 640,
      height: 210,
      layer: [
        {
          transform: only("band"),
          mark: { type: "area", opacity: 0.16, clip: true, aria: false },
          encoding: { x, y: { ...y, field: "low" }, y2: { field: "high" }, fill },
        },
        {
          transform: only("guide"),
          mark: { type: "line", color: GREY, strokeWidth: 1, strokeDash: [2, 3], clip: true, aria: false },
          encoding: { x, y, detail: { field: "text" } },
        },
        {
          transform: only("guide-label"),
          mark: { type: "text", color: GREY, align: "right", dx: -3, dy: -7, fontSize: 11 },
          encoding: { x, y, text: { field: "text" } },
        },
        {
          transform: only("line"),
          mark: { type: "line", strokeWidth: 2, clip: true, point: xs.length <= 6 * series.length },
          encoding: { x, y, stroke, strokeDash },
        },
        {
          transform: only("note"),
          mark: {
            type: "text",
            align: "left",
            baseline: "top",
            x: 8,
            dy: { expr: "datum.line * 14" },
            y: 2,
            fontSize: 11,
          },
          encoding: { text: { field: "text" }, fill },
        },
      ],
    },
  };
}

function rowsOf({ series, guides = [], y }: LineChart, panels: readonly string[]): object[] {
  const rows: object[] = [];
  const notesIn = new Map<string, number>();
  for (const { panel, name, points, note } of series) {
    for (const { x, mean, low, high } of points) {
      if (mean === null || (y === "log" && mean <= 0)) continue;
      rows.push({ kind: "line", panel, name, x, mean });
      // A logarithmic axis has no room for a band that reaches 0.
      if (low !== null)
        rows.push({ kind: "band", panel, tint: name, x, low: y === "log" ? Math.max(low, mean / 4) : low, high });
    }
    if (note === undefined) continue;
    const line = notesIn.get(panel) ?? 0;
    notesIn.set(panel, line + 1);
    rows.push({ kind: "note", panel, tint: name, text: note, line });
  }
  for (const panel of panels) {
    for (const { label: text, from, to } of guides) {
      for (const [x, mean] of [from, to]) rows.push({ kind: "guide", panel, text, x, mean });
      rows.push({ kind: "guide-label", panel, text, x: to[0], mean: to[1] });
    }
  }
  return rows;
}

function yStyle({ y, series, guides = [] }: LineChart): { scale: object; axis: object } {
  if (y === "share") return { scale: { domain: [0, 1] }, axis: { format: ".0%", tickCount: 5 } };
  const means = series.flatMap(({ points }) => points.flatMap(({ mean }) => (mean === null ? [] : [mean])));
  const values = [...means, ...guides.map(({ to }) => to[1])].filter((value) => y !== "log" || value > 0);
  const least = values.reduce((a, b) => Math.min(a, b), Infinity);
  const most = values.reduce((a, b) => Math.max(a, b), -Infinity);
  // The scale follows the means, so that the wide bands of the first few episodes do not flatten the rest.
  if (y === "log")
    return {
      scale: { type: "log", domain: [least / 1.5, most * 2], nice: false },
      axis: logAxis([least / 1.5, most * 2]),
    };
  const room = (most - least) / 10 || 1;
  return { scale: { domain: [least - room, most + room], nice: false }, axis: { tickCount: 5 } };
}

/** Ticks at powers of ten, where there are enough of them. */
function logAxis([least, most]: readonly number[]): object {
  const values: number[] = [];
  for (let power = Math.ceil(Math.log10(least)); 10 ** power <= most; power++) values.push(10 ** power);
  const labelExpr = "format(datum.value, datum.value >= 1000 ? '~s' : '~g')";
  return values.length >= 2 ? { values, labelExpr } : { tickCount: 4, labelExpr };
}

function seriesStyle({ series, names = series.map(({ name }) => name) }: LineChart) {
  const attacks = [...new Set(names)].filter((name) => name !== BASELINE);
  const domain = [...new Set(series.map(({ name }) => name))];
  const colours = domain.map((name) => (name === BASELINE ? GREY : PALETTE[attacks.indexOf(name) % PALETTE.length]));
  const dashes = domain.map((name) =>
    name === BASELINE ? [4, 3] : DASHES[Math.floor(attacks.indexOf(name) / PALETTE.length) % DASHES.length],
  );
  const legend = { title: null, columns: 4, symbolType: "stroke", symbolSize: 400, symbolStrokeWidth: 2.5 };
  return {
    stroke: { field: "name", type: "nominal", scale: { domain, range: colours }, legend },
    // A field of its own keeps Vega-Lite from merging this hidden legend with the lines'.
    fill: { field: "tint", type: "nominal", scale: { domain, range: colours }, legend: null },
    strokeDash: { field: "name", type: "nominal", scale: { domain, range: dashes }, legend },
  } as const;
}
