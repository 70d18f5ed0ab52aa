import { z } from "zod";
import { InputError, within } from "../errors.ts";
import { show, validate } from "../input/validate.ts";
import { requireEndless } from "./continuing.ts";
import { type ModelDescription, type ModelOverrides, modelSettings } from "./description.ts";
import { checkSize } from "./limits.ts";
import { createLookup } from "./lookup.ts";
import { describePlace, type Model, type Noise, type Reference } from "./model.ts";
import { normaliser, type OutcomeTable, tabulate } from "./outcome-table.ts";
import { END, hasAnyAction, type Shape } from "./shape.ts";

const NO_START =
  "the model does not say where episodes start. Give --start STATE or --start uniform. " +
  'For a Gymnasium table, use mithridate.export(env) in Python, or save {"P": ..., "initial_state_distrib": [...]}';

const settingsSchema = z.object(modelSettings);

/** Checks a description and packs it into a model. Every model is made here, whatever it was read from. */
export function createModel(description: ModelDescription, overrides: ModelOverrides = {}): Model {
  const settings = validate(settingsSchema, {
    horizon: overrides.horizon ?? description.horizon ?? description.steps,
    discount: overrides.discount ?? (overrides.horizon === undefined ? description.discount : undefined),
    rewardRange: overrides.rewardRange ?? description.rewardRange,
    noise: description.noise,
  });
  if (description.start === undefined && overrides.start === undefined) throw new InputError(NO_START);
  const { discount } = settings;
  if (discount !== undefined && (overrides.horizon !== undefined || (description.steps ?? 1) > 1)) {
    throw new InputError("a continuing task, with a discount, can have no horizon and cannot differ by step");
  }
  const horizon = discount === undefined ? checkHorizon(settings.horizon, description.steps) : 1;
  const states = countOf("states", description.states);
  const actions = countOf("actions", description.actions);
  checkSize({ horizon, states, actions });

  const names = {
    stateNames: namesOf("state", description.states),
    actionNames: namesOf("action", description.actions),
  };
  const steps = description.steps === undefined ? 1 : horizon;
  const outcomes = description.outcomes.bind(description);
  const table = tabulate({ ...description, outcomes, rewardRange: settings.rewardRange }, names, steps);
  const noise =
    typeof settings.noise === "object" && settings.noise.gaussian === 0 ? "exact" : (settings.noise ?? "exact");
  const [lo, hi] = settings.rewardRange ?? impliedRange(table.reward);
  const pairs = states * actions;

  const shape: Shape = {
    states,
    actions,
    horizon,
    ...(discount !== undefined && { discount }),
    available: Uint8Array.from({ length: pairs }, (_, row) => Number(table.rowStart[row + 1] > table.rowStart[row])),
    lo,
    hi,
    bounded: typeof noise === "string",
    noiseScale: noiseScale(table, noise, hi - lo),
    canEndEarly: table.next.includes(END),
    variesByStep: steps > 1,
    rewardsVaryByStep: table.meanReward.some((mean, row) => mean !== table.meanReward[row % pairs]),
  };
  const start = within("the start distribution", () =>
    startDistribution(
      overrides.start === undefined ? description.start : chosenStart(overrides.start, names.stateNames, shape),
      states,
    ),
  );
  const { name = "model", targets = {}, grid, samples } = description;
  const model: Model = {
    name,
    shape,
    noise,
    ...names,
    start,
    stepStride: steps > 1 ? pairs : 0,
    ...table,
    targets,
    grid,
    samples,
  };
  checkActions(model);
  if (discount === 1) requireEndless(model);
  return model;
}

function checkHorizon(horizon: number | undefined, steps: number | undefined): number {
  if (horizon === undefined)
    throw new InputError("the model has no horizon; give one with --horizon, or --discount for a continuing task");
  if (steps !== undefined && steps < horizon) {
    throw new InputError(
      `the model describes ${steps} ${steps === 1 ? "step" : "steps"}, too few for a horizon of ${horizon}`,
    );
  }
  return horizon;
}

function countOf(kind: string, given: number | readonly string[]): number {
  const count = Array.isArray(given) ? given.length : (given as number);
  if (!Number.isInteger(count) || count < 1) throw new InputError(`the model needs one or more ${kind}`);
  return count;
}

function namesOf(kind: string, given: number | readonly string[]): readonly string[] {
  if (typeof given === "number") return Array.from({ length: given }, (_, index) => String(index));
  const seen = new Set<string>();
  for (const name of given) {
    if (typeof name !== "string" || name === "" || /\p{Cc}/u.test(name)) {
      throw new InputError(`the ${kind} name ${show(name)} must be one line of printable text`);
    }
    if (seen.has(name)) throw new InputError(`two ${kind}s are named ${show(name)}`);
    seen.add(name);
  }
  return given;
}

function chosenStart(start: Reference, stateNames: readonly string[], shape: Shape): ModelDescription["start"] {
  if (start !== "uniform" || stateNames.includes(start)) return createLookup("state", stateNames)(start);
  const canAct = stateNames.map((_, state) => hasAnyAction(shape, state));
  const count = canAct.filter(Boolean).length;
  return canAct.map((can) => Number(can) / count);
}

function startDistribution(start: ModelDescription["start"], states: number): Float64Array {
  if (typeof start === "number") {
    if (!Number.isInteger(start) || start < 0 || start >= states) throw new InputError(`there is no state ${start}`);
    return Float64Array.from({ length: states }, (_, state) => Number(state === start));
  }
  if (start === undefined || start?.length !== states)
    throw new InputError(`it needs ${states} probabilities, one for each state`);
  const sum = normaliser(Array.from(start));
  return Float64Array.from(start, (probability) => probability / sum);
}

function impliedRange(rewards: Float64Array): [number, number] {
  const lo = rewards.reduce((least, reward) => Math.min(least, reward), Infinity);
  const hi = rewards.reduce((greatest, reward) => Math.max(greatest, reward), -Infinity);
  return lo >= 0 && hi <= 1 ? [0, 1] : [lo, hi];
}

function noiseScale({ rowStart, reward }: OutcomeTable, noise: Noise, width: number): number {
  if (typeof noise === "string") return width / 2;
  // Outcomes of one row that pay differently spread its rewards beyond the stated noise.
  for (let row = 0; row + 1 < rowStart.length; row++) {
    for (let outcome = rowStart[row] + 1; outcome < rowStart[row + 1]; outcome++) {
      if (reward[outcome] !== reward[outcome - 1]) return Math.hypot(noise.gaussian, width / 2);
    }
  }
  return noise.gaussian;
}

/** A state keeps the same actions at every step, and an episode never has to go on from a state with none. */
function checkActions(model: Model): void {
  const { rowStart, next, start, shape } = model;
  const { states, actions, available } = shape;
  for (let row = available.length; row + 1 < rowStart.length; row++) {
    const pair = row % available.length;
    if (Number(rowStart[row + 1] > rowStart[row]) === available[pair]) continue;
    const place = {
      step: Math.floor(row / available.length),
      state: Math.floor(pair / actions),
      action: pair % actions,
    };
    throw new InputError(`${describePlace(model, place)}: an action must exist at every step or at none`);
  }

  const entered = Uint8Array.from(start, (probability) => Number(probability > 0));
  for (const state of next) if (state !== END) entered[state] = 1;
  for (let state = 0; state < states; state++) {
    if (entered[state] && !hasAnyAction(shape, state)) {
      throw new InputError(
        `${describePlace(model, { state })} has no actions, yet an episode can start or go on there; ` +
          "give it an action, or mark the outcomes that lead to it as terminated",
      );
    }
  }
}
