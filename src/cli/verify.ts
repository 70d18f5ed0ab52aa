import { type VerifyOptions, verify } from "../node/verify.ts";
import { formatNumber } from "../report/wording.ts";
import { print, printJson } from "./terminal.ts";

export default async function verifyCommand(
  path: string,
  { json, ...options }: VerifyOptions & { json?: boolean },
): Promise<void> {
  const result = await verify(path, options);
  if (json) printJson(result);
  if (!result.valid) {
    console.error(`${path} is not valid: ${result.reason}`);
    process.exitCode = 1;
  } else if (!json) {
    const { model, modelHash, target, threat, reach, verdict, margin, price } = result;
    const figures = Object.entries({ margin, price }).flatMap(([name, figure]) =>
      figure === null ? [] : [`, ${name} ${formatNumber(figure, 8)}`],
    );
    print(
      `Valid. For the target ${target} in ${model}, the threat ${threat} at reach ${reach} is ${verdict}${figures.join("")}.\nModel hash: ${modelHash}`,
    );
  }
}
