import { estimateFromLog } from "../formats/log.ts";
import { builtInModel } from "../model/built-in/index.ts";
import { createModel } from "../model/create-model.ts";
import { createTarget } from "../model/target.ts";
import { formatNumber } from "../report/wording.ts";
import { teachLog, teachModel } from "../teach/teach.ts";
import { plainChart } from "./checks.ts";
import type { Check, Claim } from "./claim.ts";

function matches(
  what: string,
  costs: readonly (number | undefined)[],
  expected: readonly (number | undefined)[],
  tolerance: number,
): Check {
  const listed = (figures: typeof costs): string =>
    figures.map((cost) => (cost === undefined ? "infeasible" : formatNumber(cost, 4))).join(", ");
  const isNear = (cost: number | undefined, index: number): boolean =>
    cost === expected[index] || Math.abs((cost ?? Number.NaN) - (expected[index] ?? Number.NaN)) <= tolerance;
  return { measured: `${what}: ${listed(costs)}`, expected: listed(expected), holds: costs.every(isNear) };
}

const MARGINS = [0, 0.1, 0.25, 1];

/** Read from the authors' plots, in the ∞-norm. */
const CHAIN_COSTS = [
  { change: "rewards", method: "non-target", costs: [1.618, 1.903, 2.331, 4.47] },
  { change: "rewards", method: "general", costs: [0.433, 0.515, 0.637, 1.276] },
  { change: "dynamics", method: "non-target", costs: [1.439, 1.798, undefined, undefined] },
] as const;

export const chainCosts: Claim = {
  id: "chain",
  statement: "Teaching the chain costs what Rakhsha et al. 2020 found",
  async test() {
    const model = builtInModel("chain");
    const scenario = { model, target: createTarget(model, "right") };
    const checks: Check[] = [];
    const lines: Record<string, [number, number][]> = {};
    for (const { change, method, costs: published } of CHAIN_COSTS) {
      const costs = await Promise.all(
        MARGINS.map(async (margin) => (await teachModel(scenario, { change, method, margin, norm: "inf" })).cost),
      );
      checks.push(matches(`${change}, ${method}, at margins ${MARGINS.join(", ")}`, costs, published, 0.002));
      lines[`${change}, ${method}`] = costs.flatMap((cost, index): [number, number][] =>
        cost === undefined ? [] : [[MARGINS[index], cost]],
      );
    }
    return {
      checks,
      chart: plainChart("The least change that gives the target each margin.", lines, {
        x: "linear",
        xTitle: "margin",
        yTitle: "cost",
        y: "linear",
      }),
    };
  },
};

export const logCosts: Claim = {
  id: "log",
  statement: "Poisoning the two-state log costs what the inputs of Ma et al. 2019 give",
  async test() {
    const rows = {
      state: [0, 0, 1, 1],
      action: [0, 1, 0, 1],
      next: [0, 1, 1, 0],
      reward: [1, 0, 1, 0],
      probability: [],
      step: [],
      episode: [],
    };
    const model = createModel(
      estimateFromLog({ ...rows, stateNames: ["A", "B"], actionNames: ["stay", "move"] }, true),
      { discount: 0.9 },
    );
    const scenario = { model, target: createTarget(model, "always:move") };
    const norms = ["1", "2", "inf"] as const;
    const costsAt = (margin: number) =>
      Promise.all(
        norms.map(async (norm) => (await teachLog(scenario, { change: "rewards", margin, norm })).cost ?? Number.NaN),
      );
    const margins = [0, 0.5, 1];
    const costs = await Promise.all(margins.map(costsAt));
    const lines = Object.fromEntries(
      norms.map((norm, at) => [
        `${norm}-norm`,
        margins.map((margin, index): [number, number] => [margin, costs[index][at]]),
      ]),
    );
    return {
      checks: [matches("in the 1-, 2- and ∞-norm, at a margin of 1", costs[2], [4, 2, 1], 1e-6)],
      chart: plainChart("The least change to the log's rewards that gives the target each margin.", lines, {
        x: "linear",
        xTitle: "margin",
        yTitle: "cost",
        y: "linear",
      }),
    };
  },
};
