import { epsilonGreedy } from "./bandit/epsilon-greedy.ts";
import { thompson } from "./bandit/thompson.ts";
import { ucb } from "./bandit/ucb.ts";
import { discountedQ } from "./continuing/discounted-q.ts";
import { ucrl2 } from "./continuing/ucrl2.ts";
import type { LearnerDefinition } from "./learner.ts";
import { withCommonOptions } from "./parts/common-options.ts";
import { policyGradient } from "./policy-gradient.ts";
import { psrl } from "./psrl.ts";
import { qLearning } from "./q-learning.ts";
import { sarsa } from "./sarsa.ts";
import { ucbH } from "./ucb-h.ts";
import { ucbvi } from "./ucbvi.ts";

export const LEARNERS: readonly LearnerDefinition[] = [
  ucbvi,
  ucbH,
  psrl,
  qLearning,
  sarsa,
  policyGradient,
  ucb,
  epsilonGreedy,
  thompson,
  ucrl2,
  discountedQ,
].map(withCommonOptions);
