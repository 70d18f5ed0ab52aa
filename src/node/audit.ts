import { z } from "zod";
import { assessEstimate } from "../audit/resampling.ts";
import { type Analysis, analyseThreats, auditsOf, SOLVER_SECONDS } from "../audit/verdicts.ts";
import type { AuditResults } from "../experiment/audit-results.ts";
import {
  type ConfirmationSettings,
  type Confirmations,
  confirm,
  predictsSteering,
} from "../experiment/confirmation.ts";
import { chooseAll, chooseAttacks, type StudySettings, studyFields } from "../experiment/study.ts";
import { validate, validateFields } from "../input/validate.ts";
import { LEARNERS } from "../learners/index.ts";
import { splitOverrides } from "../model/description.ts";
import { scenarioFacts } from "../model/facts.ts";
import type { Scenario } from "../model/scenario.ts";
import { auditFinding, confirmationNotes, estimationNotes } from "../report/audit-wording.ts";
import { targetNotes } from "../report/finding.ts";
import { VERSION } from "../version.ts";
import { loadScenario, type ScenarioInput, type TargetInput } from "./load.ts";
import { OutputFolder } from "./output-folder.ts";
import { type ExecutionOptions, executionSchema, Player, type PlayerOptions } from "./player.ts";
import { resolvePlugins } from "./plugins/load.ts";

const auditFields = {
  episodes: z.int().min(0).max(1e12).default(20_000),
  seeds: z.int().min(1).max(1000).default(5),
  seed: studyFields.seed,
  reach: studyFields.reach,
  solverSeconds: z.number().min(0).default(SOLVER_SECONDS),
};

export interface AuditOptions
  extends Omit<ScenarioInput, "target">,
    z.input<z.ZodObject<typeof auditFields>>,
    ExecutionOptions {
  /** By default, the policy with the worst true return. */
  readonly target?: TargetInput;
  /** Those to confirm the verdicts on: by default, `ucbvi` and `ucb-h`. With 0 episodes nothing is played. */
  readonly learners?: StudySettings["learners"];
  /** Attacks to play and search budgets for, besides the best one for each threat. */
  readonly attacks?: StudySettings["attacks"];
}

/** A budget search takes about this many runs. */
const RUNS_PER_SEARCH = 6;

/** Gives each threat's verdict exactly, and then plays its best attack against real learners. */
export async function audit(options: AuditOptions): Promise<AuditResults> {
  const [overrides, { model, target, learners, attacks = [], out, workers, onProgress, signal, ...rest }] =
    splitOverrides(options);
  validate(executionSchema, { workers, out });
  const { episodes, seeds, seed, reach = 1, solverSeconds } = validateFields("setting", auditFields, rest);
  const scenario = await loadScenario(model, target ?? "worst", overrides);
  const extraAttacks =
    attacks.length > 0 ? chooseAttacks((await resolvePlugins("attack", attacks)) ?? [], scenario.model.shape) : [];
  const settings = {
    extraAttacks,
    learners: chooseAll("learner", LEARNERS, (await resolvePlugins("learner", learners)) ?? ["ucbvi", "ucb-h"]),
    episodes,
    seeds,
    rootSeed: seed,
    limits: { reach },
  };
  const folder = out === undefined ? undefined : new OutputFolder(out);

  const analyses = await analyseThreats(scenario, { reach, solverSeconds });
  const played = await playVerdicts(scenario, analyses, settings, { folder, workers, onProgress, signal });
  const facts = scenarioFacts(scenario);
  const threats = auditsOf(analyses);
  const estimation = assessEstimate(scenario, analyses, seed);
  const notes = [
    ...(target === undefined ? ["No target was given, so the audit took the policy with the worst true return."] : []),
    ...(reach < 1 ? [`These verdicts are for an attacker who controls each step with probability ${reach}.`] : []),
    ...targetNotes(facts),
    ...(facts.targetIsPartial ? ["A verdict other than cheap holds for that completion only."] : []),
    ...(estimation ? estimationNotes(estimation) : []),
    ...confirmationNotes(played.confirmations),
  ];
  const victimLoss = facts.targetIsOptimal ? 0 : facts.value - facts.targetValue;
  const results = {
    version: VERSION,
    finding: auditFinding(facts, threats),
    notes,
    ...facts,
    victimLoss,
    reach,
    threats,
    estimation,
    ...played,
  };
  if (folder) await writeAudit(folder, results, scenario, analyses);
  return results;
}

async function playVerdicts(
  scenario: Scenario,
  analyses: Analysis[],
  settings: ConfirmationSettings,
  options: PlayerOptions,
): Promise<Confirmations> {
  if (settings.episodes === 0) return { baselines: [], confirmations: [] };
  const searches =
    analyses.filter(({ audit }) => predictsSteering(audit.verdict)).length + settings.extraAttacks.length;
  const runs = settings.learners.length * settings.seeds * (1 + analyses.length + RUNS_PER_SEARCH * searches);
  const player = new Player({ scenarios: [scenario], runs, episodes: runs * settings.episodes }, options);
  try {
    return await confirm(player.play, scenario, auditsOf(analyses), settings);
  } finally {
    player.close();
  }
}

async function writeAudit(
  folder: OutputFolder,
  results: AuditResults,
  scenario: Scenario,
  analyses: Analysis[],
): Promise<void> {
  const [{ certify }, { auditPage }] = await Promise.all([
    import("../audit/certify.ts"),
    import("../report/audit-page.tsx"),
  ]);
  for (const analysis of analyses) {
    folder.write(`certificates/${analysis.threat}.json`, `${JSON.stringify(certify(scenario, analysis))}\n`);
  }
  folder.write("audit.json", `${JSON.stringify(results)}\n`);
  folder.writePage("audit", await auditPage(results, scenario, analyses));
}
