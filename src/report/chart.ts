import type { Config, TopLevelSpec } from "vega-lite";

export interface Chart {
  /** Names its file. */
  readonly id: string;
  readonly title: string;
  /** How to read it. */
  readonly caption: string;
  readonly spec: TopLevelSpec;
}

/** Okabe and Ito's colours, which colour-blind readers can tell apart. */
export const PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
export const INK = "#1f2933";
export const GREY = "#6b7280";

const FONT = "system-ui, Helvetica, Arial, sans-serif";

const CHART_STYLE: Config = {
  font: FONT,
  background: "white",
  view: { stroke: null },
  axis: {
    gridColor: "#eceef1",
    domainColor: "#c3c8d0",
    tickColor: "#c3c8d0",
    labelColor: GREY,
    titleColor: INK,
    titleFontWeight: 500,
    labelFontSize: 11,
    titleFontSize: 12,
  },
  legend: { orient: "top", labelFontSize: 12, labelLimit: 360, labelColor: INK, titleColor: INK, titleFontWeight: 500 },
  header: { labelFontSize: 13, labelFontWeight: 600, labelColor: INK, labelLimit: 340 },
};

/** Draws a chart, with no browser. Vega is large, so it is loaded only here. */
export async function renderSvg(spec: TopLevelSpec): Promise<string> {
  const [{ parse, View }, { compile }] = await Promise.all([import("vega"), import("vega-lite")]);
  const view = new View(parse(compile(spec, { config: CHART_STYLE }).spec), { renderer: "none" });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}
