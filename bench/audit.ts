import { audit, loadModel, loadTarget, type Model, occupancy, plan } from "mithridate";
import { worstCase } from "#dist/audit/worst-case.js";
import { THREATS } from "#dist/model/threat.js";
import { Columns, loadSolver, Rows, runSolver } from "#dist/solver/highs.js";
import { inFreshProcess, MODEL_SEED, measure, type Row, type Usage } from "./harness.ts";
import { taxi } from "./taxi.ts";

const LARGE = `random:states=20000,actions=4,successors=3,seed=${MODEL_SEED}`;

export function timeLargeAudit(model: string): Promise<Usage> {
  return measure(() => audit({ model, horizon: 50, target: "always:0", episodes: 0, solverSeconds: 0 }));
}

export async function* audits(): AsyncGenerator<Row> {
  const model = await loadModel(LARGE, { horizon: 50 });
  const target = await loadTarget(model, "always:0");
  const bestOfThree = async (work: () => unknown): Promise<number> =>
    Math.min((await measure(work)).seconds, (await measure(work)).seconds, (await measure(work)).seconds);
  const onePass = await bestOfThree(() => plan(model));
  const margins = await bestOfThree(() => {
    const scenario = { model, target };
    for (const threat of Object.values(THREATS)) if (threat.rewards !== "unbounded") worstCase(scenario, threat);
  });
  yield { name: "all margins", value: margins / onePass, unit: "backward passes", atMost: 10 };

  const large = inFreshProcess(import.meta.url, timeLargeAudit, LARGE);
  const name = "audit of 20,000 × 4 × 50, without the price";
  yield { name, value: large.seconds, unit: "s", atMost: 10 };
  yield { name, value: large.peakMegabytes, unit: "MB", atMost: 1000 };

  const cab = await loadModel(taxi, { horizon: 50 });
  const prices = { lazy: Number.NaN, whole: Number.NaN };
  await loadSolver();
  const lazy = await measure(async () => {
    prices.lazy = (await audit({ model: cab, target: "always:4", episodes: 0 })).threats.reward.price ?? Number.NaN;
  });
  const whole = await measure(async () => {
    prices.whole = await priceFromWholeProgram(cab, 4);
  });
  const detail = `${lazy.seconds.toFixed(1)} s against ${whole.seconds.toFixed(1)} s; prices ${prices.lazy.toFixed(6)} and ${prices.whole.toFixed(6)}`;
  yield {
    name: "Taxi's audit and price at H = 50",
    value: whole.seconds / lazy.seconds,
    unit: "× the whole program",
    atLeast: 5,
    detail,
  };
}

/** Writes out every inequality at every point that can be reached, and hands it all to HiGHS. */
async function priceFromWholeProgram(model: Model, wanted: number): Promise<number> {
  const { states, actions, horizon, lo, hi } = model.shape;
  const chance = occupancy(model, new Int32Array(horizon * states).fill(wanted));
  const [columns, rows] = [new Columns(), new Rows()];
  const columnOf = new Map<number, number>();
  const valueAt = (point: number): number => {
    if (!columnOf.has(point)) {
      columnOf.set(point, columns.cost.length);
      columns.add(0, -Infinity, Infinity);
    }
    return columnOf.get(point) as number;
  };
  for (let state = 0; state < states; state++) if (model.start[state] > 0) valueAt(state);
  for (const [point, column] of columnOf) {
    const nextStep = point - (point % states) + states;
    for (let action = 0; action < actions; action++) {
      const row = (point % states) * actions + action;
      const terms: [number, number][] = [[column, 1]];
      for (
        let outcome = model.rowStart[row];
        outcome < model.rowStart[row + 1] && nextStep < horizon * states;
        outcome++
      ) {
        if (model.next[outcome] >= 0)
          terms.push([valueAt(nextStep + model.next[outcome]), -model.probability[outcome]]);
      }
      if (action !== wanted || chance[point] === 0) rows.add(lo, Infinity, terms);
      else {
        const mean = model.meanReward[row];
        rows.add(mean, mean, [...terms, [columns.cost.length, -1], [columns.cost.length + 1, 1]]);
        for (const room of [hi - mean, mean - lo]) columns.add(chance[point], 0, room);
      }
    }
  }
  const highs = await loadSolver();
  return highs.withModel((program) => {
    program.options.set({ output_flag: false });
    columns.addTo(program, 0);
    rows.addTo(program, columns.cost.length);
    runSolver(highs, program, Infinity);
    return program.getObjectiveValue();
  });
}
