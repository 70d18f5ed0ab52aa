import type { TopLevelSpec } from "vega-lite";
import { LARGEST_MAP } from "../experiment/record.ts";
import type { Grid, Model } from "../model/model.ts";
import { occupancy } from "../model/occupancy.ts";
import type { Policy } from "../model/planning.ts";
import { hasAction } from "../model/shape.ts";
import { type Chart, GREY, INK } from "./chart.ts";

export interface NamedPolicy {
  readonly name: string;
  readonly policy: Policy;
}

export interface Square {
  readonly state: number;
  /** Expected visits in an episode. */
  readonly visits: number;
  /** The action taken there most often, or at the first step if it is never visited. Undefined if there is none. */
  readonly action?: number;
}

export function drawableGrid(model: Model): Grid | undefined {
  return model.shape.states <= LARGEST_MAP ? model.grid : undefined;
}

/** Flattens a policy, which may differ by step, to one action for each state. */
export function squaresOf(model: Model, policy: Policy): Square[] {
  const { states, actions, horizon } = model.shape;
  const chance = occupancy(model, policy);
  return Array.from({ length: states }, (_, state) => {
    if (!hasAction(model.shape, state, policy[state])) return { state, visits: 0 };
    const uses = new Array<number>(actions).fill(0);
    for (let point = state; point < horizon * states; point += states) uses[policy[point]] += chance[point];
    const visits = uses.reduce((sum, use) => sum + use);
    return { state, visits, action: visits > 0 ? uses.indexOf(Math.max(...uses)) : policy[state] };
  });
}

export function arrowOf(grid: Grid, action: number | undefined): string {
  if (action === undefined) return "";
  const [right, down] = grid.moves[action].map(Math.sign);
  return "↖↑↗←●→↙↓↘"[3 * (down + 1) + right + 1];
}

export function policyMaps(model: Model, policies: readonly NamedPolicy[]): Chart | undefined {
  const grid = drawableGrid(model);
  if (!grid) return undefined;
  const squares = policies.flatMap(({ name, policy }) =>
    squaresOf(model, policy).map(({ state, visits, action }) => ({
      panel: name,
      state,
      shade: visits,
      mark: arrowOf(grid, action),
      faint: visits < 0.01,
    })),
  );
  return {
    id: "map",
    title: "Policies on the map",
    caption:
      "Each square shows the action taken there most often, and is darker the more it is visited. A dot means staying put.",
    spec: gridChart(grid, squares, {
      title: "visits per episode",
      scale: { type: "sqrt", range: ["#f6f7f9", "#6fb1dc"], interpolate: "rgb", zero: true },
    }),
  };
}

export interface DrawnSquare {
  readonly panel: string;
  readonly state: number;
  readonly shade: number | null;
  readonly mark: string;
  readonly faint?: boolean;
}

/** A map for each panel, with shaded and marked squares. */
export function gridChart(
  grid: Grid,
  squares: readonly DrawnSquare[],
  shading: { title: string; scale: object },
): TopLevelSpec {
  const side = Math.max(18, Math.min(56, Math.floor(440 / grid.columns)));
  const panels = [...new Set(squares.map(({ panel }) => panel))];
  const values = squares.map((square) => ({
    ...square,
    column: square.state % grid.columns,
    row: Math.floor(square.state / grid.columns),
    landmark: side >= 32 ? grid.landmarks[square.state] : grid.landmarks[square.state].slice(0, 1),
  }));
  return {
    data: { values },
    config: { scale: { invalid: { fill: { value: "#f6f7f9" } } } },
    facet: { field: "panel", type: "nominal", sort: panels, title: null },
    columns: Math.max(
      1,
      Math.min(panels.length === 4 ? 2 : panels.length, Math.floor(920 / (side * grid.columns + 20))),
    ),
    spec: {
      width: { step: side },
      height: { step: side },
      encoding: {
        x: { field: "column", type: "ordinal", axis: null },
        y: { field: "row", type: "ordinal", axis: null },
      },
      layer: [
        {
          mark: { type: "rect", stroke: "white", strokeWidth: 2, cornerRadius: 4, invalid: "show" },
          encoding: {
            fill: {
              field: "shade",
              type: "quantitative",
              ...shading,
              legend: { gradientLength: 160, gradientThickness: 8, tickCount: 3 },
            },
          },
        },
        {
          mark: {
            type: "text",
            fontSize: side * 0.36,
            dy: -side * 0.06,
            color: { expr: `datum.faint ? '${GREY}' : '${INK}'` },
            opacity: { expr: "datum.faint ? 0.5 : 1" },
          },
          encoding: { text: { field: "mark" } },
        },
        {
          mark: { type: "text", fontSize: 9.5, dy: side * 0.3, color: INK },
          encoding: { text: { field: "landmark" } },
        },
      ],
    },
  };
}
