// What travels through the queue. Anyone who can write to Redis can make a job, so a worker checks all of it.
import { z } from "zod";
import { countFields } from "../../../experiment/settings.ts";
import { packModel, readPacked } from "../../../formats/packed.ts";
import { validate } from "../../../input/validate.ts";
import { createModel } from "../../../model/create-model.ts";
import type { Scenario } from "../../../model/scenario.ts";
import { limitFields } from "../../../simulation/limits.ts";

export const QUEUE_NAME = "mithridate";

/** Anything that no coordinator comes back for is dropped after a week. */
export const KEEP_SECONDS = 7 * 24 * 3600;

export const scenarioRedisKey = (key: string): string => `${QUEUE_NAME}:scenario:${key}`;

/** A job names a user's code by its name and its hash, never by a path. */
const algorithm = z.object({
  name: z.string(),
  revision: z.union([z.number(), z.string()]).optional(),
  options: z.record(z.string(), z.unknown()),
  isOwn: z.boolean(),
});

export const jobSchema = z.object({
  scenario: z.string(),
  runs: z
    .array(
      z.object({
        id: z.string(),
        learner: algorithm,
        attack: algorithm,
        defences: z.array(algorithm),
        limits: z.object(limitFields),
        episodes: countFields.episodes,
        rootSeed: countFields.seed,
        seed: z.int().min(0),
      }),
    )
    .min(1),
});

export type JobData = z.output<typeof jobSchema>;
export type JobAlgorithm = z.output<typeof algorithm>;

export function packScenario({ model, target }: Scenario): string {
  return JSON.stringify({
    model: packModel(model),
    target: { ...target, policy: Array.from(target.policy), named: Array.from(target.named) },
  });
}

const scenarioSchema = z.object({
  model: z.record(z.string(), z.unknown()),
  target: z.object({ name: z.string(), partial: z.boolean(), policy: z.array(z.int()), named: z.array(z.int()) }),
});

export function unpackScenario(text: string): Scenario {
  const { model, target } = validate(scenarioSchema, JSON.parse(text));
  return {
    model: createModel(readPacked(model)),
    target: { ...target, policy: Int32Array.from(target.policy), named: Uint8Array.from(target.named) },
  };
}
