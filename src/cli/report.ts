import { report } from "../node/report.ts";
import { printResults } from "./results.ts";

export default async function reportCommand(
  folders: string[],
  { out, json }: { out?: string; json?: boolean },
): Promise<void> {
  await printResults(await report(folders, { out, keepRuns: json === true }), { json, out: out ?? folders[0] });
}
