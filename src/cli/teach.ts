import { join } from "node:path";
import { listSome } from "../input/names.ts";
import { type TeachOptions, teach } from "../node/teach.ts";
import { describeScenario } from "../report/finding.ts";
import { shortened, tableOf } from "../report/text-table.ts";
import { formatNumber, plural } from "../report/wording.ts";
import { formatTable, print, printJson } from "./terminal.ts";

export default async function teachCommand(
  model: string | undefined,
  { json, ...options }: TeachOptions & { json?: boolean },
): Promise<void> {
  const results = await teach({ ...options, model });
  const { feasible, cost, changes, infeasiblePairs, margin, norm, change, method } = results;
  const heading = describeScenario(results);
  if (json) printJson(results);
  else if (!feasible) {
    print(
      heading,
      `No change to the ${change} gives the target a margin of ${margin}. It fails at ${listSome(infeasiblePairs.map(({ state, action }) => `${action} in ${state}`))}.`,
    );
  } else {
    const figures = {
      change: (pair: (typeof changes)[number]) => formatNumber(pair.change, 4),
      ...(options.log && { rows: (pair: (typeof changes)[number]) => formatNumber(pair.rows ?? null) }),
    };
    const table = tableOf(changes, { state: (pair) => pair.state, action: (pair) => pair.action }, figures, "");
    print(
      heading,
      `A margin of ${margin} costs ${formatNumber(cost, 6)} in the ${norm}-norm, by a ${method} change to the ${change} of ${plural(changes.length, "pair")}.`,
      changes.length > 0 ? await formatTable(shortened(table, 30, "--json")) : "",
    );
  }
  if (options.out && feasible)
    console.error(`Written: ${join(options.out, options.log ? "poisoned-log.csv" : "poisoned-model.json")}`);
}
