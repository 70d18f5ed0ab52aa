import { join } from "node:path";
import { type ReproduceOptions, reproduce } from "../node/reproduce.ts";
import { print, printJson, withProgress } from "./terminal.ts";

interface Flags extends ReproduceOptions {
  readonly claim?: string[];
  readonly json?: boolean;
}

export default async function reproduceCommand({ claim: claims, json, ...options }: Flags): Promise<void> {
  const results = await withProgress((onProgress) => reproduce({ ...options, claims, onProgress }));
  const word = (holds: boolean): string => (holds ? "holds" : "FAILS");
  if (json) printJson(results);
  else {
    print(
      ...results.claims.map(({ id, statement, holds, checks }) =>
        [
          `${id}. ${statement}: ${word(holds)}`,
          ...checks.map((check) => `   ${word(check.holds)}  ${check.measured} (${check.expected})`),
        ].join("\n"),
      ),
      results.finding,
    );
  }
  if (options.out) console.error(`Report: ${join(options.out, "reproduce.html")}`);
  if (!results.holds) process.exitCode = 1;
}
