import type { LearnerDefinition } from "./learner.ts";
import { psrl } from "./psrl.ts";
import { qLearning } from "./q-learning.ts";
import { ucbH } from "./ucb-h.ts";
import { ucbvi } from "./ucbvi.ts";

export const LEARNERS: readonly LearnerDefinition[] = [ucbvi, ucbH, psrl, qLearning];
