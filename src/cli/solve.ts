import type { ScenarioFacts } from "../model/facts.ts";
import { type SolveOptions, solve } from "../node/solve.ts";
import { targetNotes } from "../report/finding.ts";
import { describeModel, formatNumber } from "../report/wording.ts";
import { print, printJson, printNotes } from "./terminal.ts";

export default async function solveCommand(
  model: string,
  { json, ...flags }: Omit<SolveOptions, "model"> & { json?: boolean },
): Promise<void> {
  const solution = await solve({ ...flags, model });
  const { value, target, targetValue } = solution;
  const lines = [`${describeModel(solution)}.`, `Optimal value: ${formatNumber(value, 12)}`];
  if (targetValue !== undefined) lines.push(`Value of the target ${target}: ${formatNumber(targetValue, 12)}`);
  if (json) printJson(solution);
  else print(lines.join("\n"));
  if (target !== undefined) printNotes(targetNotes(solution as ScenarioFacts));
}
