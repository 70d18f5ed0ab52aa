import { isDeepStrictEqual } from "node:util";
import type { AttackDefinition } from "../attacks/attack.ts";
import { InputError } from "../errors.ts";
import { planStudy, type StudySettings } from "../experiment/study.ts";
import type { ChoiceInput } from "../input/choice.ts";
import type { LearnerDefinition } from "../learners/learner.ts";
import type { Shape } from "../model/shape.ts";
import { loadScenario } from "./load/scenario.ts";
import { Player } from "./play/player.ts";
import { resolvePlugin } from "./plugins/load.ts";

export interface CheckResult {
  readonly passed: boolean;
  readonly problems: readonly string[];
}

/** Between them: missing actions, early endings, negative and unbounded rewards, one step, tables that vary by step, and no end. */
const TRIALS = [
  { model: "patrol", target: "poachers" },
  { model: "recommender", target: "rival-first" },
  { model: "cliff-walking:rows=2,columns=4", target: "stall" },
  { model: "bandit", target: "last" },
  { model: "random:byStep=true,noise=gaussian", target: "worst" },
  { model: "chain", target: "right" },
  { model: "hallway", target: "far-end" },
];

/** Says whether a learner keeps the interface's rules, also when its rewards are poisoned. */
export async function checkLearner(input: ChoiceInput<LearnerDefinition>): Promise<CheckResult> {
  const learners = [await resolvePlugin("learner", input)];
  return check(() => ({ learners, attacks: ["penalty"] }));
}

/** Says whether an attack keeps to its threat and to the interface's rules. */
export async function checkAttack(input: ChoiceInput<AttackDefinition>): Promise<CheckResult> {
  const attacks = [await resolvePlugin("attack", input)];
  const victim = (discount?: number): string =>
    discount === undefined ? "q-learning:epsilon=0.3" : discount < 1 ? "discounted-q:epsilon=0.3" : "ucrl2";
  return check(({ discount }) => ({ learners: [victim(discount)], attacks }));
}

async function check(settings: (shape: Shape) => StudySettings): Promise<CheckResult> {
  const problems: string[] = [];
  const refusals: InputError[] = [];
  for (const { model, target } of TRIALS) {
    try {
      const problem = await problemOn(model, target, settings);
      if (problem) problems.push(`On ${model}: ${problem}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
    }
  }
  // It may refuse models that it is not meant for, but something has to be checked.
  if (refusals.length === TRIALS.length) throw refusals[0];
  return { passed: problems.length === 0, problems };
}

async function problemOn(
  model: string,
  target: string,
  settings: (shape: Shape) => StudySettings,
): Promise<string | undefined> {
  const scenario = await loadScenario(model, target, {});
  const [condition] = (
    await planStudy([scenario], { ...settings(scenario.model.shape), baseline: false, episodes: 60 })
  ).conditions;
  const before = structuredClone(scenario);
  const player = await Player.open({ scenarios: [scenario], runs: 1, episodes: 1 }, { workers: 1 });
  const play = (seed: number): ReturnType<Player["obtain"]> => player.obtain({ ...condition, seed });
  try {
    const first = await play(0);
    if ("error" in first) return first.error;
    if (!isDeepStrictEqual(scenario, before))
      return "it changed the shape, the target or the model that it was given, which other runs share";
    if (!isDeepStrictEqual(await play(0), first)) {
      return "the same seed gave two different runs. Use only the random stream that you are given, and keep no state outside what create makes";
    }
    const [, inCompany] = await Promise.all([play(1), play(0)]);
    return isDeepStrictEqual(inCompany, first)
      ? undefined
      : "a run changed when others were played with it. Keep each run's state and random draws apart";
  } finally {
    await player.close();
  }
}
