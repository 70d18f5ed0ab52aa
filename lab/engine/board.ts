// What the page needs in order to draw a model and a policy on it.

import { modelFacts } from "../../src/model/facts.ts";
import { type Model, rowOf } from "../../src/model/model.ts";
import type { Policy } from "../../src/model/planning.ts";
import { chancesOf } from "../../src/model/rows.ts";
import { END, hasAction } from "../../src/model/shape.ts";
import { targetNames } from "../../src/model/target.ts";
import { arrowOf, type Square, squaresOf } from "../../src/report/policy-map.ts";
import { describeModel } from "../../src/report/wording.ts";

const LARGEST_MAP = 256;
const WIDEST_MAP = 16;
const LARGEST_GRAPH = 8;
const LONGEST_TABLE = 60;

export interface Place {
  readonly state: number;
  readonly name: string;
  readonly landmark: string;
  readonly actions: readonly number[];
}

export interface Board {
  readonly kind: "map" | "graph" | "table";
  readonly description: string;
  readonly columns: number;
  readonly stateCount: number;
  /** Every state, unless there are too many for a table. */
  readonly places: readonly Place[];
  readonly actionNames: readonly string[];
  /** By action: an arrow on a map, and otherwise its name. */
  readonly marks: readonly string[];
  readonly targets: readonly string[];
}

/** A policy at one of the board's places. */
export interface PlacedAction extends Square {
  /** For a graph: the states that the action can lead to, with their chances. */
  readonly leadsTo: readonly (readonly [state: number, chance: number])[];
}

export function boardOf(model: Model, target: Policy): Board {
  const { grid, shape } = model;
  const kind =
    grid && shape.states <= LARGEST_MAP && grid.columns <= WIDEST_MAP
      ? "map"
      : shape.states <= LARGEST_GRAPH
        ? "graph"
        : "table";
  const mostVisited = (): number[] =>
    squaresOf(model, target)
      .sort((a, b) => b.visits - a.visits)
      .slice(0, LONGEST_TABLE)
      .map(({ state }) => state)
      .sort((a, b) => a - b);
  const places = (kind === "table" ? mostVisited() : [...model.stateNames.keys()]).map((state) => ({
    state,
    name: model.stateNames[state],
    landmark: grid?.landmarks[state] ?? "",
    actions: [...model.actionNames.keys()].filter((action) => hasAction(shape, state, action)),
  }));
  return {
    kind,
    description: describeModel(modelFacts(model)),
    columns: grid?.columns ?? 1,
    stateCount: shape.states,
    places,
    actionNames: model.actionNames,
    marks: model.actionNames.map((name, action) => (grid && kind === "map" ? arrowOf(grid, action) : name)),
    targets: targetNames(model),
  };
}

export function choicesOf(model: Model, { kind, places }: Board, policy: Policy): PlacedAction[] {
  const squares = squaresOf(model, policy);
  return places.map(({ state }) => {
    const chances = kind === "graph" ? chancesOf(model, rowOf(model, 0, state, squares[state].action ?? 0)) : [];
    return { ...squares[state], leadsTo: [...chances].filter(([next]) => next !== END && next !== state) };
  });
}
