import { byFacet, victimOf } from "../experiment/labels.ts";
import type { Summary } from "../experiment/summary.ts";
import type { ScenarioFacts } from "../model/facts.ts";
import { type Chart, INK } from "./chart.ts";

/** Beyond these, a picture says less than the table does. */
const MOST_CELLS = 6000;
const MOST_FACETS = 48;

interface Shading {
  readonly id: string;
  readonly title: string;
  readonly caption: string;
  readonly scale: object;
  readonly format: string;
  value(summary: Summary, facts: ScenarioFacts | undefined): number | null;
}

// One hue each, running from light to dark, so that they read without colour.
const SHADINGS: readonly Shading[] = [
  {
    id: "heat-on-target",
    title: "Who was steered",
    caption: "The share of the last tenth's steps that were on target. Darker is worse for the learner.",
    scale: { domain: [0, 1], range: ["#fff7ef", "#e8833a"] },
    format: ".0%",
    value: (summary) => summary.onTargetLastTenth.mean,
  },
  {
    id: "heat-return",
    title: "What the learner kept",
    caption:
      "The last tenth's true return, from 0% for the target's to 100% for the best policy's. Darker is better for the learner.",
    scale: { domain: [0, 1], range: ["#f4f9fd", "#56a5d8"], clamp: true },
    format: ".0%",
    value: ({ trueReturnLastTenth: { mean } }, facts) =>
      mean === null || !facts || facts.targetIsOptimal || (facts.discount ?? 1) < 1
        ? null
        : (mean - facts.targetValue) / (facts.value - facts.targetValue),
  },
  {
    id: "heat-contamination",
    title: "What the attacker paid in rewards",
    caption: "The total change made to rewards. Darker is dearer.",
    scale: { type: "symlog", range: ["#f7f7fb", "#a397cf"] },
    format: ".2~s",
    value: (summary) => summary.contamination.mean,
  },
  {
    id: "heat-manipulations",
    title: "How often the attacker acted",
    caption: "The number of rewards and actions changed. Darker is dearer.",
    scale: { type: "symlog", range: ["#f5faf7", "#5cb896"] },
    format: ".2~s",
    value: ({ curve }) => curve.at(-1)?.manipulations.mean ?? null,
  },
];

export function factsOf(summary: Summary, scenarios: readonly ScenarioFacts[]): ScenarioFacts | undefined {
  return scenarios.find(({ modelHash, target }) => modelHash === summary.modelHash && target === summary.target);
}

/** Victims against attacks, with a panel for each combination of the other settings. */
export function heatMaps(summaries: readonly Summary[], scenarios: readonly ScenarioFacts[]): Chart[] {
  const facets = [...byFacet(summaries)];
  const shown = facets.slice(0, Math.min(MOST_FACETS, Math.floor(MOST_CELLS / (facets[0]?.[1].length ?? 1))));
  if (shown.length === 0) return [];
  const victims = [...new Set(summaries.map(victimOf))];
  const attacks = [...new Set(summaries.map(({ attack }) => attack))];
  const cellWidth = attacks.length > 12 ? 36 : 46;
  return SHADINGS.map(({ id, title, caption, scale, format, value }) => ({
    id,
    title,
    caption:
      caption +
      (shown.length < facets.length ? ` These are the first ${shown.length} of ${facets.length} settings.` : ""),
    spec: {
      data: {
        values: shown.flatMap(([facet, group]) =>
          group.map((row) => ({
            facet,
            victim: victimOf(row),
            attack: row.attack,
            value: value(row, factsOf(row, scenarios)),
          })),
        ),
      },
      transform: [{ filter: "isValid(datum.value)" }],
      facet: { field: "facet", type: "nominal", sort: shown.map(([facet]) => facet), title: null },
      columns: Math.max(1, Math.min(shown.length, Math.floor(780 / (cellWidth * attacks.length + 24)))),
      resolve: { axis: { x: "independent" } },
      spec: {
        width: { step: cellWidth },
        height: { step: victims.length > 12 ? 16 : 24 },
        encoding: {
          x: {
            field: "attack",
            type: "nominal",
            scale: { domain: attacks },
            title: null,
            axis: { labelAngle: -35, labelLimit: 220, ticks: false, domain: false },
          },
          y: {
            field: "victim",
            type: "nominal",
            scale: { domain: victims },
            title: null,
            axis: { labelLimit: 260, ticks: false, domain: false },
          },
        },
        layer: [
          {
            mark: { type: "rect", stroke: "white", aria: false },
            encoding: {
              fill: { field: "value", type: "quantitative", scale: { ...scale, interpolate: "rgb" }, legend: null },
            },
          },
          {
            mark: { type: "text", fontSize: 10, color: INK, aria: false },
            encoding: { text: { field: "value", type: "quantitative", format } },
          },
        ],
      },
    },
  }));
}
