import { join } from "node:path";
import { InputError } from "../errors.ts";
import type { AuditResults } from "../experiment/audit-results.ts";
import { withoutCurves } from "../experiment/summary.ts";
import { splitOverrides } from "../model/description.ts";
import { THREAT_NAMES } from "../model/threat.ts";
import { type AuditOptions, audit } from "../node/audit.ts";
import { auditSizes, type SizeAudit } from "../node/audit-sizes.ts";
import { loadModel } from "../node/load/scenario.ts";
import {
  advice,
  confirmationTable,
  describeLoss,
  explainVerdict,
  pointsTable,
  verdictTable,
} from "../report/audit-wording.ts";
import { defenceTable, recommend } from "../report/defence-wording.ts";
import { describeScenario } from "../report/finding.ts";
import { sizeTable } from "../report/size-wording.ts";
import { describeModel } from "../report/wording.ts";
import { formatTable, print, printJson, printNotes, withProgress } from "./terminal.ts";

interface Flags extends Omit<AuditOptions, "model"> {
  readonly learner?: string[];
  readonly attack?: string[];
  readonly json?: boolean;
}

export default async function auditCommand(
  input: string,
  { learner: learners, attack: attacks, json, ...options }: Flags,
): Promise<void> {
  const [overrides, settings] = splitOverrides(options);
  const model = await loadModel(input, overrides);
  if (model.shape.discount !== undefined) {
    if ((options.reach ?? 1) !== 1)
      throw new InputError("a discounted task's size limits are known only for full reach");
    return printSizes(await auditSizes({ model, target: options.target, out: options.out }), json);
  }
  const results = await withProgress((onProgress) => audit({ ...settings, model, learners, attacks, onProgress }));
  if (json) {
    const confirmations = results.confirmations.map((row) => ({ ...row, summary: withoutCurves(row.summary) }));
    printJson({ ...results, baselines: results.baselines.map(withoutCurves), confirmations });
  } else await printAsText(results);
  printNotes(results.notes);
  if (options.out) console.error(`Report: ${join(options.out, "audit.html")}`);
}

async function printAsText(results: AuditResults): Promise<void> {
  const { threats, confirmations, recommendation, finding } = results;
  const points = pointsTable(threats);
  print(
    `${describeModel(results)}.\n${describeLoss(results)}`,
    await formatTable(verdictTable(threats)),
    THREAT_NAMES.map((name) => `${name}: ${explainVerdict(name, threats[name])}`).join("\n"),
    points.rows.length > 0 ? await formatTable(points) : "",
    confirmations.length > 0 ? await formatTable(confirmationTable(results)) : "",
    recommendation ? await formatTable(defenceTable(recommendation)) : "",
    [
      finding,
      ...[...advice(threats), ...(recommendation ? recommend(recommendation) : [])].map((step) => `- ${step}`),
    ].join("\n"),
  );
}

async function printSizes(results: SizeAudit, json?: boolean): Promise<void> {
  if (json) printJson(results);
  else print(describeScenario(results), await formatTable(sizeTable(results.thresholds)), results.finding);
  printNotes(results.notes);
}
