import { InputError } from "../errors.ts";
import { createModel } from "../model/create-model.ts";
import type { Outcome } from "../model/description.ts";
import type { Model } from "../model/model.ts";
import { outcomesOf } from "../model/rows.ts";
import type { Scenario } from "../model/scenario.ts";
import { roundingTolerance } from "../model/shape.ts";
import { nearestDynamics } from "./dynamics.ts";
import { costOf, leastChange } from "./least-change.ts";
import type { TeachSettings } from "./options.ts";
import { changeOf, rewardProblem } from "./reward-problem.ts";
import { checkTeachable, TargetChain } from "./target-chain.ts";

/** A fixed poisoning, or the pairs that rule one out. */
export interface Teaching {
  /** By row: the change to the mean reward, or the 1-norm of the change to the next state's distribution. */
  readonly changes: ReadonlyMap<number, number>;
  readonly infeasibleRows: readonly number[];
  /** Both are missing if it is infeasible. */
  readonly cost?: number;
  readonly poisoned?: Model;
}

/** The cheapest fixed poisoning of a continuing model under which the target outscores every other policy by the margin. */
export async function teachModel(scenario: Scenario, settings: TeachSettings): Promise<Teaching> {
  const chain = new TargetChain(scenario);
  if (settings.change === "dynamics") return teachDynamics(scenario, chain, settings);
  // A neighbour's score differs from the target's by its advantage times its share of time in that state.
  return teachRewards(scenario, settings, (state, action) => settings.margin / chain.neighbourShare(state, action));
}

/** The least change to a log's rewards under which, in the model estimated from it, the target's Q leads by the margin. */
export async function teachLog(scenario: Scenario, settings: TeachSettings): Promise<Teaching> {
  if (settings.change === "dynamics") throw new InputError("only the rewards of a log can be changed");
  checkTeachable(scenario);
  return teachRewards(scenario, settings, () => settings.margin);
}

async function teachRewards(
  scenario: Scenario,
  { method = "general", norm }: TeachSettings,
  neededLead: Parameters<typeof rewardProblem>[1],
): Promise<Teaching> {
  const { model } = scenario;
  const pairs = rewardProblem(scenario, neededLead);
  const y =
    method === "general" ? await leastChange(pairs, model.shape.states, norm) : new Float64Array(model.shape.states);
  const amounts = pairs
    .map((pair) => changeOf(pair, y))
    .map((amount) => (Math.abs(amount) > 1e-3 * roundingTolerance(model.shape) ? amount : 0));
  const changes = new Map(
    pairs.map(({ row }, index) => [row, amounts[index]] as const).filter(([, amount]) => amount !== 0),
  );
  const poisoned = withRows(model, (row, outcomes) =>
    outcomes.map((outcome) => ({ ...outcome, reward: outcome.reward + (changes.get(row) ?? 0) })),
  );
  return {
    changes,
    infeasibleRows: [],
    cost: costOf(
      amounts,
      pairs.map(({ weight }) => weight),
      norm,
    ),
    poisoned,
  };
}

function teachDynamics(scenario: Scenario, chain: TargetChain, { margin, method, norm }: TeachSettings): Teaching {
  if (method === "general")
    throw new InputError("dynamics can be changed only off the target; use --method non-target");
  const { model, target } = scenario;
  const { actions, available } = model.shape;
  const rivals = [...available.keys()].filter(
    (row) => available[row] && row % actions !== target.policy[Math.floor(row / actions)],
  );
  const nearest = new Map(
    rivals.map((row) => [row, nearestDynamics(scenario, chain, Math.floor(row / actions), row % actions, margin)]),
  );
  const changes = new Map(
    [...nearest].flatMap(([row, found]) => (found?.distance ? [[row, found.distance] as const] : [])),
  );
  const infeasibleRows = rivals.filter((row) => !nearest.get(row));
  if (infeasibleRows.length > 0) return { changes: new Map(), infeasibleRows };
  const poisoned = withRows(model, (row, outcomes) =>
    changes.has(row)
      ? Array.from(nearest.get(row)?.chances ?? [], (probability, next) => ({
          probability,
          next,
          reward: model.meanReward[row],
        }))
      : outcomes,
  );
  return { changes, infeasibleRows, cost: costOf([...changes.values()], Array(changes.size).fill(1), norm), poisoned };
}

/** The same model with other outcomes, and a reward range wide enough for them. */
function withRows(model: Model, change: (row: number, outcomes: Outcome[]) => Outcome[]): Model {
  const { actions, discount, lo, hi } = model.shape;
  const rows = Array.from(model.meanReward, (_, row) => {
    const outcomes = outcomesOf(model, row);
    return outcomes.length > 0 ? change(row, outcomes) : null;
  });
  const rewards = rows.flatMap((outcomes) => outcomes?.map(({ reward }) => reward) ?? []);
  return createModel({
    name: `${model.name}, poisoned`,
    states: model.stateNames,
    actions: model.actionNames,
    discount,
    start: model.start,
    noise: model.noise,
    rewardRange: [rewards.reduce((a, b) => Math.min(a, b), lo), rewards.reduce((a, b) => Math.max(a, b), hi)],
    outcomes: (state, action) => rows[state * actions + action],
  });
}
