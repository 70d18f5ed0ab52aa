import { z } from "zod";
import { InputError } from "../../errors.ts";
import { countFields } from "../../experiment/settings.ts";
import { isRecord } from "../../input/validate.ts";
import { createModel } from "../../model/create-model.ts";
import { modelSettings } from "../../model/description.ts";
import type { Model } from "../../model/model.ts";
import type { Scenario } from "../../model/scenario.ts";
import { limitFields } from "../../simulation/limits.ts";
import { loadModel, loadTarget, type TargetInput } from "../load/scenario.ts";

export const PROTOCOL = 1;

const sizeOrNames = z.union([z.int().min(1), z.array(z.string())]);

export const openFields = {
  type: z.literal("open"),
  protocol: z.literal(PROTOCOL, `this version speaks protocol ${PROTOCOL} only`),
  name: z.string().default("environment"),
  /** Either a model, in any form that the library takes, or the sizes. */
  model: z.union([z.string(), z.custom<Record<string, unknown>>(isRecord)]).optional(),
  states: sizeOrNames.optional(),
  actions: sizeOrNames.optional(),
  horizon: modelSettings.horizon,
  rewardRange: modelSettings.rewardRange,
  noiseScale: z.number().positive().optional(),
  target: z.custom<TargetInput>(),
  attack: z.string().default("combined"),
  defence: z.string().default("none"),
  learner: z.string().default("your learner"),
  episodes: countFields.episodes.default(100_000),
  seed: countFields.seed.default(0),
  ...limitFields,
};

export type OpenRequest = z.output<z.ZodObject<typeof openFields>>;

/** The scenario of an outside environment. Without a model, only its shape and its target mean anything. */
export async function openScenario(request: OpenRequest): Promise<Scenario> {
  const { name, horizon, rewardRange } = request;
  if (request.model !== undefined) {
    const model = { ...(await loadModel(request.model, { horizon, rewardRange })), name };
    return { model, target: await loadTarget(model, request.target) };
  }
  const model = blankModel(request);
  const needsModel = new InputError(
    "a partial, optimal or worst target is worked out from the environment's table, and there is none",
  );
  if (typeof request.target === "string" && /^(optimal|worst)$/i.test(request.target)) throw needsModel;
  const target = await loadTarget(model, request.target);
  if (target.partial) throw needsModel;
  return { model, target };
}

/** Any state can come at any step, and any step may end the episode. */
function blankModel({ name, states, actions, horizon, rewardRange, noiseScale }: OpenRequest): Model {
  if (states === undefined || actions === undefined || rewardRange === undefined) {
    throw new InputError("give either a model, or states, actions, horizon and rewardRange");
  }
  const [reward] = rewardRange;
  return createModel(
    {
      name,
      states,
      actions,
      horizon,
      rewardRange,
      noise: noiseScale === undefined ? "exact" : { gaussian: noiseScale },
      outcomes: (next) => [
        { probability: 0.5, next, reward },
        { probability: 0.5, reward, terminated: true },
      ],
    },
    { start: "uniform" },
  );
}
