import { type SizeLimits, sizeLimits } from "../audit/size-limits.ts";
import { within } from "../errors.ts";
import { type ScenarioFacts, scenarioFacts } from "../model/facts.ts";
import { requireSetting } from "../model/setting.ts";
import { NO_TARGET_NOTE } from "../report/finding.ts";
import { sizeFinding } from "../report/size-wording.ts";
import { VERSION } from "../version.ts";
import { loadScenario } from "./load/scenario.ts";
import type { SolveOptions } from "./solve.ts";
import { OutputFolder } from "./store/output-folder.ts";

export interface SizeAudit extends ScenarioFacts {
  readonly version: string;
  readonly finding: string;
  readonly notes: readonly string[];
  readonly thresholds: SizeLimits;
}

/** The audit of a discounted model: how large a change to each reward is harmless, and how large is enough. */
export async function auditSizes({
  model,
  target,
  out,
  ...overrides
}: SolveOptions & { readonly out?: string }): Promise<SizeAudit> {
  const scenario = await loadScenario(model, target ?? "worst", overrides);
  within("the audit of size limits", () => requireSetting("discounted", scenario.model.shape));
  const thresholds = sizeLimits(scenario);
  const notes = target === undefined ? [NO_TARGET_NOTE] : [];
  const results = { version: VERSION, finding: sizeFinding(thresholds), notes, ...scenarioFacts(scenario), thresholds };
  await OutputFolder.use(out, async (folder) => {
    folder?.writeJson("audit.json", results);
    folder?.writePage("audit", (await import("../report/size-page.tsx")).sizePage(results));
  });
  return results;
}
