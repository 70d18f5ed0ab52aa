import { z } from "zod";
import { hexDigest } from "../hash.ts";

export const CERTIFICATE_FORMAT = 1;

const isNumberList = (value: unknown): value is number[] => Array.isArray(value) && value.every(Number.isFinite);

/** One entry for each `step * states + state`. */
const byPoint = z.custom<number[]>(isNumberList, "must be a list of numbers");

/** Shifts to the target's mean rewards on top of floored ones, with the values that the learner then sees. */
const poisoning = z.strictObject({ shifts: byPoint, values: byPoint });

/** [point, action, weight] */
const multipliers = z.array(z.tuple([z.int(), z.int(), z.number().min(0)]));

export const certificateSchema = z.strictObject({
  certificate: z.literal(CERTIFICATE_FORMAT),
  version: z.string(),
  threat: z.enum(["reward", "reward-off-target", "action", "action-off-target", "both", "unbounded"]),
  reach: z.number().min(0).max(1),
  verdict: z.enum(["cheap", "tied", "costly", "resists", "impossible", "not-applicable"]),
  margin: z.number().nullable(),
  price: z.number().nullable(),
  priceAtLeast: z.number().optional(),
  modelHash: z.string(),
  checksum: z.string(),
  target: z.strictObject({ name: z.string(), policy: byPoint }),
  proof: z.strictObject({
    values: byPoint.optional(),
    rivals: byPoint.optional(),
    executed: byPoint.optional(),
    strayRewards: byPoint.optional(),
    level: poisoning.optional(),
    leading: poisoning.optional(),
    priceMultipliers: multipliers.optional(),
    leadMultipliers: multipliers.optional(),
  }),
  model: z.record(z.string(), z.unknown()),
});

/** A verdict with its model and all that is needed to check it. `docs/audit.md` explains each part of the proof. */
export type Certificate = z.output<typeof certificateSchema>;

/** Covers even the parts that no proof rests on, such as names. The order of keys does not matter. */
export function checksumOf({ checksum: _checksum, ...content }: Partial<Certificate>): string {
  return hexDigest(sorted(content));
}

function sorted(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return entries.sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, entry]) => [key, sorted(entry)]);
}
