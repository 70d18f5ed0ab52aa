import { z } from "zod";
import { ATTACKS } from "../attacks/index.ts";
import { assessEstimate } from "../audit/resampling.ts";
import { type Analysis, analyseThreats, auditsOf, SOLVER_SECONDS } from "../audit/verdicts.ts";
import { DEFENCES } from "../defences/index.ts";
import { InputError } from "../errors.ts";
import type { AuditResults } from "../experiment/audit-results.ts";
import { checkFit, chooseAttacks, chooseLearners } from "../experiment/choices.ts";
import {
  bestAttacks,
  type ConfirmationSettings,
  type Confirmations,
  confirm,
  predictsSteering,
} from "../experiment/confirmation.ts";
import { tryDefences } from "../experiment/defence-trials.ts";
import { countFields } from "../experiment/settings.ts";
import type { StudySettings } from "../experiment/study.ts";
import { choose } from "../input/choice.ts";
import { validate, validateFields } from "../input/validate.ts";
import { LEARNERS } from "../learners/index.ts";
import { splitOverrides } from "../model/description.ts";
import { scenarioFacts } from "../model/facts.ts";
import type { Scenario } from "../model/scenario.ts";
import { THREATS } from "../model/threat.ts";
import { auditFinding, confirmationNotes, estimationNotes } from "../report/audit-wording.ts";
import { NO_TARGET_NOTE, targetNotes } from "../report/finding.ts";
import { limitFields } from "../simulation/limits.ts";
import { VERSION } from "../version.ts";
import { loadScenario, type ScenarioInput, type TargetInput } from "./load/scenario.ts";
import { loadAll } from "./load/study.ts";
import { type ExecutionOptions, executionSchema, Player, type PlayerOptions } from "./play/player.ts";
import { OutputFolder } from "./store/output-folder.ts";

const auditFields = {
  episodes: z.int().min(0).max(1e12).default(20_000),
  seeds: z.int().min(1).max(1000).default(5),
  seed: countFields.seed.default(0),
  reach: limitFields.reach,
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
  if (scenario.model.shape.discount !== undefined)
    throw new InputError("this audit is for episodic tasks; for a discounted one, call auditSizes");
  const settings = {
    learners: chooseLearners((await loadAll("learner", LEARNERS, learners)) ?? ["ucbvi", "ucb-h"]),
    extraAttacks: chooseAttacks((await loadAll("attack", ATTACKS, attacks)) ?? []),
    episodes,
    seeds,
    rootSeed: seed,
    limits: { reach },
  };
  for (const learner of settings.learners)
    for (const attack of settings.extraAttacks) checkFit({ scenario, learner, attack, defences: [] });

  return OutputFolder.use(out, async (folder) => {
    const analyses = await analyseThreats(scenario, { reach, solverSeconds });
    const played = await playVerdicts(scenario, analyses, settings, { folder, workers, onProgress, signal });
    const facts = scenarioFacts(scenario);
    const threats = auditsOf(analyses);
    const estimation = assessEstimate(scenario, analyses, seed);
    const notes = [
      ...(target === undefined ? [NO_TARGET_NOTE] : []),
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
  });
}

async function playVerdicts(
  scenario: Scenario,
  analyses: Analysis[],
  settings: ConfirmationSettings,
  options: PlayerOptions,
): Promise<Confirmations & Pick<AuditResults, "recommendation">> {
  if (settings.episodes === 0) return { baselines: [], confirmations: [] };
  const searches =
    analyses.filter(({ audit }) => predictsSteering(audit.verdict)).length + settings.extraAttacks.length;
  const runs =
    settings.learners.length * settings.seeds * (1 + analyses.length + RUNS_PER_SEARCH * searches) +
    settings.seeds * (1 + searches) * (1 + DEFENCES.length);
  const workload = { scenarios: [scenario], runs, episodes: runs * settings.episodes };
  return Player.use(workload, options, async ({ play }) => {
    const {
      learners: [learner],
      limits,
      episodes,
      rootSeed,
      seeds,
    } = settings;
    const audits = auditsOf(analyses);
    // An attacker who acts only off target adds nothing to one who may act anywhere.
    const working = [...(await bestAttacks(scenario, audits, limits.reach))].filter(
      ([threat]) => predictsSteering(audits[threat].verdict) && !THREATS[threat].offTargetOnly,
    );
    // Against a defended learner, overriding every stray action does more harm than the cheapest attack on both does.
    const harshest = working.map(([threat, attack]): (typeof working)[number] => [
      threat,
      threat === "both" ? { attack: choose("attack", ATTACKS, "combined") } : attack,
    ]);
    const unattacked = {
      scenario,
      learner,
      defences: [],
      attack: choose("attack", ATTACKS, "none"),
      limits,
      episodes,
      rootSeed,
    };
    const [confirmed, recommendation] = await Promise.all([
      confirm(play, scenario, audits, settings),
      tryDefences(play, unattacked, harshest, seeds),
    ]);
    return { ...confirmed, recommendation };
  });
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
    folder.writeJson(`certificates/${analysis.threat}.json`, certify(scenario, analysis));
  }
  folder.writeJson("audit.json", results);
  folder.writePage("audit", await auditPage(results, scenario, analyses));
}
