import { z } from "zod";
import { defineModel } from "./definition.ts";
import { noiseFrom, noiseOptions } from "./noise-options.ts";

export const bandit = defineModel({
  name: "bandit",
  summary: "One state and one step: a choice between arms",
  options: {
    means: z.array(z.number()).min(1).default([0.8, 0.5, 0.3]).describe("Mean reward of each arm, such as 0.9/0.4"),
    ...noiseOptions("bernoulli"),
  },
  create: ({ means, ...noise }) => ({
    states: 1,
    actions: means.length,
    horizon: 1,
    start: 0,
    outcomes: (_state, arm) => [{ probability: 1, next: 0, reward: means[arm] }],
    noise: noiseFrom(noise),
    targets: { last: `always:${means.length - 1}` },
  }),
});
