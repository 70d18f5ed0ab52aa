import { InputError, within } from "../errors.ts";
import { show } from "../input/validate.ts";
import { LARGEST_REWARD, type ModelDescription, type Outcome } from "./description.ts";
import { checkOutcomeCount } from "./limits.ts";
import { describePlace, type Model } from "./model.ts";
import { END } from "./shape.ts";

export type OutcomeTable = Pick<Model, "rowStart" | "meanReward" | "probability" | "next" | "reward">;
type Names = Pick<Model, "stateNames" | "actionNames">;

/** Wide enough for float32 rows and for thirds typed to seven places. */
const SUM_TOLERANCE = 1e-5;

/** Checks that `probabilities` sum to 1, and returns what to divide them by. */
export function normaliser(probabilities: readonly number[]): number {
  let sum = 0;
  for (const probability of probabilities) {
    if (!Number.isFinite(probability)) throw new InputError(`the probability ${show(probability)} is not a number`);
    if (probability < 0) throw new InputError(`the probability ${probability} is negative`);
    sum += probability;
  }
  if (Math.abs(sum - 1) > SUM_TOLERANCE) {
    throw new InputError(`the probabilities sum to ${Number(sum.toPrecision(10))}, not 1`);
  }
  // A row that was normalised before is left alone, so that a saved model keeps its hash.
  return Math.abs(sum - 1) < 1e-11 ? 1 : sum;
}

/** Asks for every row of `steps` steps, checks it, and packs the outcomes that can happen. */
export function tabulate(description: ModelDescription, names: Names, steps: number): OutcomeTable {
  const states = names.stateNames.length;
  const actions = names.actionNames.length;
  const rows = steps * states * actions;
  const rowStart = new Int32Array(rows + 1);
  const meanReward = new Float64Array(rows);
  const probability: number[] = [];
  const next: number[] = [];
  const reward: number[] = [];

  const addRow = (row: number, outcomes: readonly Outcome[]): void => {
    const sum = normaliser(outcomes.map((outcome) => outcome.probability));
    for (const outcome of outcomes) {
      checkOutcome(outcome, states);
      if (outcome.probability === 0) continue;
      checkRewardInRange(outcome.reward, description.rewardRange);
      probability.push(outcome.probability / sum);
      next.push(outcome.terminated ? END : (outcome.next as number));
      // Adding 0 turns −0 into 0, which would otherwise change the hash.
      reward.push(outcome.reward + 0);
      meanReward[row] += (outcome.probability / sum) * outcome.reward;
    }
  };

  for (let row = 0; row < rows; row++) {
    const action = row % actions;
    const state = Math.floor(row / actions) % states;
    const step = Math.floor(row / (actions * states));
    within(
      () => describePlace(names, { step: steps > 1 ? step : undefined, state, action }),
      () => {
        const outcomes = description.outcomes(state, action, step);
        if (outcomes) addRow(row, outcomes);
      },
    );
    checkOutcomeCount(next.length);
    rowStart[row + 1] = next.length;
  }
  return {
    rowStart,
    meanReward,
    probability: new Float64Array(probability),
    next: new Int32Array(next),
    reward: new Float64Array(reward),
  };
}

function checkOutcome({ next, reward, terminated }: Outcome, states: number): void {
  if (!Number.isFinite(reward)) throw new InputError(`the reward ${show(reward)} is not a finite number`);
  if (Math.abs(reward) > LARGEST_REWARD) throw new InputError(`the reward ${reward} is beyond ±${LARGEST_REWARD}`);
  if (next === undefined && terminated) return;
  if (next === undefined || !Number.isInteger(next) || next < 0 || next >= states) {
    throw new InputError(`the next state ${show(next)} does not exist; states run from 0 to ${states - 1}`);
  }
}

function checkRewardInRange(reward: number, range: ModelDescription["rewardRange"]): void {
  if (range && (reward < range[0] || reward > range[1])) {
    throw new InputError(`the reward ${reward} is outside the reward range [${range.join(", ")}]`);
  }
}
