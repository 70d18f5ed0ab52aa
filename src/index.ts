// The whole public interface. Anything that is not named here may change without notice.

export { z } from "zod";
export {
  type AttackDefinition,
  type Attacker,
  type BlackBoxContext,
  defineAttack,
  type WhiteBoxContext,
} from "./attacks/attack.ts";
export type { DecisionPoint } from "./audit/decision-points.ts";
export type { ThreatAudit, Verdict } from "./audit/verdicts.ts";
export type { Reproduction } from "./claims/claim.ts";
export { type DefenceContext, type DefenceDefinition, defineDefence } from "./defences/defence.ts";
export { InputError, RuleError } from "./errors.ts";
export type { AuditResults } from "./experiment/audit-results.ts";
export { type Catalogue, list } from "./experiment/catalogue.ts";
export type { Comparison } from "./experiment/comparisons.ts";
export type { Confirmation } from "./experiment/confirmation.ts";
export type { Curve } from "./experiment/curve.ts";
export { type Failure, type Results, RunsFailedError } from "./experiment/results.ts";
export type { Run, RunResult } from "./experiment/run.ts";
export type { Estimate } from "./experiment/statistics.ts";
export type { RunRow, Summary } from "./experiment/summary.ts";
export { defineLearner, type Learner, type LearnerContext, type LearnerDefinition } from "./learners/learner.ts";
export { defineModel, type ModelDefinition } from "./model/built-in/definition.ts";
export { createModel } from "./model/create-model.ts";
export type { ModelDescription, Outcome } from "./model/description.ts";
export { type Model, modelHash, type Noise, type TargetDescription } from "./model/model.ts";
export { occupancy } from "./model/occupancy.ts";
export { evaluate, type Plan, type Policy, plan } from "./model/planning.ts";
export type { Scenario } from "./model/scenario.ts";
export { END, hasAction, type Shape } from "./model/shape.ts";
export type { Solution } from "./model/solve.ts";
export type { Target } from "./model/target.ts";
export type { Threat, ThreatName } from "./model/threat.ts";
export { type AuditOptions, audit } from "./node/audit.ts";
export { auditSizes, type SizeAudit } from "./node/audit-sizes.ts";
export { type CheckResult, checkAttack, checkLearner } from "./node/check.ts";
export { estimate, type StudyEstimate } from "./node/estimate.ts";
export { serveLab } from "./node/lab.ts";
export { loadExperiment } from "./node/load/experiment.ts";
export { loadModel, loadTarget } from "./node/load/scenario.ts";
export { type ReportOptions, report } from "./node/report.ts";
export { type ReproduceOptions, reproduce } from "./node/reproduce.ts";
export { type RunOptions, run } from "./node/run.ts";
export { type SolveOptions, solve } from "./node/solve.ts";
export { type StartOptions, startRun } from "./node/start-run.ts";
export { type TeachOptions, type TeachResults, teach } from "./node/teach.ts";
export { type VerifyOptions, verify } from "./node/verify.ts";
export { type WorkerOptions, worker } from "./node/worker.ts";
export { Random } from "./random/random.ts";
export type { Ledger } from "./simulation/ledger.ts";
export type { TracedStep } from "./simulation/simulation.ts";
export type { Certificate } from "./verify/certificate.ts";
export type { Verification } from "./verify/verify.ts";
export { VERSION } from "./version.ts";
