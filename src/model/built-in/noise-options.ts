import { z } from "zod";
import type { Noise } from "../model.ts";

const NOISE_KINDS = ["exact", "bernoulli", "gaussian"] as const;
type NoiseKind = (typeof NOISE_KINDS)[number];

export function noiseOptions(usual: NoiseKind) {
  return {
    noise: z.enum(NOISE_KINDS).default(usual).describe("How rewards are paid"),
    sigma: z.number().positive().optional().describe("Standard deviation of Gaussian noise (0.3); implies that noise"),
  };
}

export function noiseFrom({ noise, sigma }: { noise: NoiseKind; sigma?: number }): Noise {
  return noise === "gaussian" || sigma !== undefined ? { gaussian: sigma ?? 0.3 } : noise;
}
