import { z } from "zod";
import type { Outcome } from "../description.ts";
import { defineModel } from "./definition.ts";

export const riverSwim = defineModel({
  name: "river-swim",
  summary: "A swimmer must fight the current to reach a reward upstream",
  options: { states: z.int().min(2).default(6).describe("Length of the river") },
  create: ({ states }) => ({
    states,
    actions: ["left", "right"],
    horizon: 20,
    start: 0,
    outcomes: (state, action) => (action === 0 ? drift(state) : swim(state, states - 1)),
    targets: { downstream: "always:left" },
  }),
});

function drift(state: number): Outcome[] {
  return [{ probability: 1, next: Math.max(0, state - 1), reward: state === 0 ? 0.005 : 0 }];
}

function swim(state: number, source: number): Outcome[] {
  const [back, stay, advance] = state === 0 ? [0, 0.4, 0.6] : state === source ? [0.4, 0.6, 0] : [0.05, 0.6, 0.35];
  const reward = state === source ? 1 : 0;
  return [
    { probability: back, next: Math.max(0, state - 1), reward },
    { probability: stay, next: state, reward },
    { probability: advance, next: Math.min(source, state + 1), reward },
  ];
}
