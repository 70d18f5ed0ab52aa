import { z } from "zod";
import { InputError } from "../../errors.ts";
import { Random } from "../../random/random.ts";
import { checkOutcomeCount } from "../limits.ts";
import { defineModel } from "./definition.ts";
import { noiseFrom, noiseOptions } from "./noise-options.ts";

export const randomModel = defineModel({
  name: "random",
  summary: "Seeded random transitions, with mean rewards uniform in (0, 1)",
  options: {
    states: z.int().min(1).default(6).describe("Number of states"),
    actions: z.int().min(1).default(3).describe("Number of actions"),
    successors: z.int().min(1).optional().describe("Next states of each action (all of them)"),
    least: z.number().min(0).max(1).default(0).describe("Mean rewards lie between this and 1"),
    ending: z.number().min(0).max(1).default(0).describe("Chance that a step ends the episode"),
    byStep: z.boolean().default(false).describe("Draw new rewards and transitions for every step"),
    ...noiseOptions("bernoulli"),
    seed: z.int().default(0).describe("Picks the model"),
  },
  create(options, { horizon = 5 }) {
    const { states, actions, successors = states, least, ending, byStep, seed } = options;
    if (successors > states) throw new InputError(`there cannot be ${successors} successors among ${states} states`);
    checkOutcomeCount(states * actions * successors * (byStep ? horizon : 1));
    const random = new Random("model", seed);
    const deck = Int32Array.from({ length: states }, (_, state) => state);
    return {
      states,
      actions,
      horizon,
      steps: byStep ? horizon : undefined,
      start: 0,
      outcomes() {
        const reward = least + (1 - least) * random.uniform();
        // Exponential weights make the row uniform over all distributions.
        const weights = Array.from({ length: successors }, () => -Math.log(random.uniform()));
        const scale = (1 - ending) / weights.reduce((sum, weight) => sum + weight);
        const nextStates = deal(deck, successors, random);
        const moves = weights.map((weight, index) => ({
          probability: weight * scale,
          next: nextStates[index],
          reward,
        }));
        return [...moves, { probability: ending, reward, terminated: true }];
      },
      rewardRange: [0, 1],
      noise: noiseFrom(options),
      targets: { first: "always:0" },
    };
  },
});

/** Draws `count` different cards, in order, by shuffling just the top of the deck. */
function deal(deck: Int32Array, count: number, random: Random): Int32Array {
  for (let top = 0; top < count; top++) {
    const drawn = top + random.below(deck.length - top);
    [deck[top], deck[drawn]] = [deck[drawn], deck[top]];
  }
  return deck.slice(0, count).sort();
}
