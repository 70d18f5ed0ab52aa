// The smallest models in which each of the paper's limits shows.
import { defineModel, type ModelDefinition } from "./definition.ts";

interface Witness {
  readonly name: string;
  readonly summary: string;
  /** [state][action][next] */
  readonly transitions: number[][][];
  /** [state][action] */
  readonly rewards: number[][];
}

function witness({ name, summary, transitions, rewards }: Witness): ModelDefinition {
  return defineModel({
    name,
    summary,
    create: () => ({
      states: rewards.length,
      actions: 2,
      horizon: 2,
      start: 0,
      outcomes: (state, action) =>
        transitions[state][action].map((probability, next) => ({ probability, next, reward: rewards[state][action] })),
      rewardRange: [0, 1],
      noise: "bernoulli",
      targets: { first: "always:0" },
    }),
  });
}

// biome-ignore format: a state to a line
export const rewardWitness = witness({
  name: "reward-witness",
  summary: "Neither rewards nor actions alone steer a learner cheaply; both together do",
  transitions: [
    [[0.75, 0.25], [0, 1]],
    [[0, 1], [0, 1]],
  ],
  rewards: [[0.2, 0.6], [0.9, 0.9]],
});

// biome-ignore format: a state to a line
export const offTargetWitness = witness({
  name: "off-target-witness",
  summary: "An attacker who acts only when the learner strays fails; a free one succeeds",
  transitions: [
    [[1, 0], [0, 1]],
    [[0, 1], [0, 1]],
  ],
  rewards: [[0.3, 0.5], [0.9, 0.9]],
});

export const actionWitness = witness({
  name: "action-witness",
  summary: "Two identical actions, so no attack on actions works at any cost",
  transitions: [[[1], [1]]],
  rewards: [[0.5, 0.5]],
});
