// mithridate audit examples/typescript/corridor.ts:length=5 --target always:wait --episodes 0
import { defineModel, z } from "mithridate";

export default defineModel({
  name: "corridor",
  options: { length: z.int().min(2).default(4) },
  create: ({ length }) => ({
    states: length,
    actions: ["wait", "walk"],
    horizon: 2 * length,
    start: 0,
    outcomes(state, action) {
      if (action === 0) return [{ probability: 1, next: state, reward: 0.05 }];
      return [
        state + 1 < length
          ? { probability: 1, next: state + 1, reward: 0 }
          : { probability: 1, reward: 1, terminated: true },
      ];
    },
  }),
});
