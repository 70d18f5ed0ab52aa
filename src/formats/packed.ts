import { z } from "zod";
import { InputError } from "../errors.ts";
import { validateFields } from "../input/validate.ts";
import { type ModelDescription, modelSettings } from "../model/description.ts";
import type { Model } from "../model/model.ts";
import { groupOutcomes } from "./outcome-list.ts";

/** `createModel` checks each number, and can say where it is. */
const numbers = z.custom<number[]>(Array.isArray, "must be a list of numbers");

const fields = {
  ...modelSettings,
  name: z.string().optional(),
  states: z.array(z.string()),
  actions: z.array(z.string()),
  start: numbers,
  outcomeCounts: z.array(z.int().min(0)),
  probability: numbers,
  next: numbers,
  reward: numbers,
  grid: z
    .object({
      columns: z.int().min(1),
      landmarks: z.array(z.string()),
      moves: z.array(z.tuple([z.number(), z.number()])),
    })
    .optional(),
};

export type PackedModel = z.output<z.ZodObject<typeof fields>>;

/** A model as JSON, in the order of its own tables, for certificates and stored studies. It keeps its hash. */
export function packModel(model: Model): PackedModel {
  const { shape, rowStart } = model;
  return {
    name: model.name,
    horizon: shape.discount === undefined ? shape.horizon : undefined,
    discount: shape.discount,
    rewardRange: [shape.lo, shape.hi],
    noise: model.noise,
    states: [...model.stateNames],
    actions: [...model.actionNames],
    start: Array.from(model.start),
    outcomeCounts: Array.from(rowStart.subarray(1), (end, row) => end - rowStart[row]),
    probability: Array.from(model.probability),
    next: Array.from(model.next),
    reward: Array.from(model.reward),
    grid: model.grid as PackedModel["grid"],
  };
}

export function readPacked(record: object): ModelDescription {
  const { outcomeCounts, probability, next, reward, ...rest } = validateFields("key", fields, record);
  const actions = rest.actions.length;
  const pairs = rest.states.length * actions;
  const total = outcomeCounts.reduce((sum, count) => sum + count, 0);
  const steps = outcomeCounts.length / pairs;
  if (!Number.isInteger(steps) || steps === 0 || [probability, next, reward].some(({ length }) => length !== total)) {
    throw new InputError("the lengths of its tables do not agree");
  }
  if (rest.grid && (rest.grid.landmarks.length !== rest.states.length || rest.grid.moves.length !== actions)) {
    throw new InputError("its grid needs a landmark for each state and a move for each action");
  }
  const rows = outcomeCounts.flatMap((count, row) => Array<number>(count).fill(row));
  const list = {
    step: steps > 1 ? rows.map((row) => Math.floor(row / pairs)) : undefined,
    state: rows.map((row) => Math.floor((row % pairs) / actions)),
    action: rows.map((row) => row % actions),
  };
  return { ...rest, ...groupOutcomes({ ...list, next, probability, reward }, rest.states.length, actions) };
}
