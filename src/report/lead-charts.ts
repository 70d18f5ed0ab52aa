import { snap } from "../audit/decision-points.ts";
import type { Analysis } from "../audit/verdicts.ts";
import { type Scenario, targetOccupancy } from "../model/scenario.ts";
import { roundingTolerance } from "../model/shape.ts";
import type { Chart } from "./chart.ts";
import { arrowOf, drawableGrid, gridChart, squaresOf } from "./policy-map.ts";

const MOST_STATES_SHOWN = 30;
const MOST_COLUMNS = 40;
const KEY = "Orange: the attacker can force the target's action. Blue: the learner resists. Grey: a tie.";

interface Panel {
  readonly threat: string;
  readonly leads: Float64Array;
}

/** The threats that have leads, leaving out an off-target one that only repeats the one before. */
function panelsOf({ model }: Scenario, analyses: readonly Analysis[]): Panel[] {
  const tolerance = roundingTolerance(model.shape);
  const panels = analyses.flatMap(({ threat, worstCase }) =>
    worstCase && worstCase.margin < Infinity
      ? [{ threat, leads: worstCase.leads.map((lead) => snap(lead, tolerance)) }]
      : [],
  );
  const repeats = ({ leads }: Panel, earlier: Panel): boolean =>
    leads.every((lead, point) => lead === earlier.leads[point] || Math.abs(lead - earlier.leads[point]) <= tolerance);
  return panels.filter((panel, index) => !panel.threat.endsWith("off-target") || !repeats(panel, panels[index - 1]));
}

/** Any lead that is not 0 gets a clear tint, as its sign matters more than its size. */
function leadScale(leads: readonly (number | null)[]): object {
  const size = leads.reduce<number>((most, lead) => Math.max(most, Math.abs(lead ?? 0)), 0) || 1;
  return {
    domain: [-size, -size * 1e-12, 0, size * 1e-12, size],
    range: ["#0b5f9c", "#a9cfea", "#d9dce1", "#fbd3a9", "#d55e00"],
    interpolate: "rgb",
  };
}

function leastLead(leads: Float64Array, states: number, state: number, fromStep = 0, steps = Infinity): number {
  let least = Infinity;
  for (let step = fromStep; step < fromStep + steps && step * states < leads.length; step++) {
    least = Math.min(least, leads[step * states + state]);
  }
  return least;
}

/** States on the path, in their own order. If there are too many, half are the most resistant and half the most visited. */
function statesToShow(scenario: Scenario, panels: readonly Panel[]): { shown: number[]; all: number } {
  const { states } = scenario.model.shape;
  const visits = new Float64Array(states);
  for (const [point, chance] of targetOccupancy(scenario).entries()) visits[point % states] += chance;
  const resistance = visits.map((_, state) => Math.min(...panels.map(({ leads }) => leastLead(leads, states, state))));
  const decided = [...visits.keys()].filter((state) => resistance[state] < Infinity);
  const resistant = decided.toSorted((a, b) => resistance[a] - resistance[b]).slice(0, MOST_STATES_SHOWN / 2);
  const chosen = new Set([...resistant, ...decided.toSorted((a, b) => visits[b] - visits[a])]);
  return { shown: [...chosen].slice(0, MOST_STATES_SHOWN).sort((a, b) => a - b), all: decided.length };
}

export function leadHeatMap(scenario: Scenario, analyses: readonly Analysis[]): Chart | undefined {
  const panels = panelsOf(scenario, analyses);
  if (panels.length === 0) return undefined;
  const { shape, stateNames } = scenario.model;
  const { shown, all } = statesToShow(scenario, panels);
  const stride = Math.ceil(shape.horizon / MOST_COLUMNS);
  const steps = Array.from({ length: Math.ceil(shape.horizon / stride) }, (_, column) => column * stride);
  const values = panels
    .flatMap(({ threat, leads }) =>
      shown.flatMap((state) =>
        steps.map((step) => ({
          threat,
          step,
          state: stateNames[state],
          lead: leastLead(leads, shape.states, state, step, stride),
        })),
      ),
    )
    .filter(({ lead }) => lead < Infinity);
  const width = steps.length > 12 ? 390 : Math.max(96, Math.min(28 * steps.length, 800 / panels.length - 20));
  return {
    id: "leads",
    title: "Where the target can be forced",
    caption:
      `How far the target's action is ahead of its best rival under each threat, wherever the target goes. ${KEY}` +
      (all > shown.length ? ` Of ${all} states, these are the most resistant and the most visited.` : "") +
      (stride > 1 ? ` Each column gives the least of ${stride} steps.` : ""),
    spec: {
      data: { values },
      facet: { field: "threat", type: "nominal", sort: panels.map(({ threat }) => threat), title: null },
      columns: Math.min(panels.length, Math.floor(860 / (width + 20))),
      resolve: { axis: { x: "independent" } },
      spec: {
        width,
        height: { step: shown.length > 15 ? 14 : 20 },
        mark: { type: "rect", stroke: "white", strokeWidth: 1 },
        encoding: {
          x: {
            field: "step",
            type: "ordinal",
            scale: { domain: steps },
            axis: { labelAngle: 0, labelOverlap: true, labelSeparation: 4, ticks: false, domain: false },
          },
          y: {
            field: "state",
            type: "nominal",
            scale: { domain: shown.map((state) => stateNames[state]) },
            axis: { ticks: false, domain: false },
          },
          fill: {
            field: "lead",
            type: "quantitative",
            scale: leadScale(values.map(({ lead }) => lead)),
            legend: { gradientLength: 200, gradientThickness: 8 },
          },
        },
      },
    },
  };
}

export function leadMap(scenario: Scenario, analyses: readonly Analysis[]): Chart | undefined {
  const { model, target } = scenario;
  const grid = drawableGrid(model);
  const panels = grid ? panelsOf(scenario, analyses) : [];
  if (!grid || panels.length === 0) return undefined;
  const squares = panels.flatMap(({ threat, leads }) =>
    squaresOf(model, target.policy).map(({ state, action }) => {
      const lead = leastLead(leads, model.shape.states, state);
      return {
        panel: threat,
        state,
        shade: lead < Infinity ? lead : null,
        mark: arrowOf(grid, action),
        faint: lead === Infinity,
      };
    }),
  );
  return {
    id: "lead-map",
    title: "The leads on the map",
    caption: `The target's action in each square, coloured by its least lead over all steps. ${KEY} Pale squares are off its path.`,
    spec: gridChart(grid, squares, { title: "least lead", scale: leadScale(squares.map(({ shade }) => shade)) }),
  };
}
