import { InputError } from "../errors.ts";
import { checkAttack, checkLearner } from "../node/check.ts";
import { print, printJson } from "./terminal.ts";

export default async function checkCommand({
  learner,
  attack,
  json,
}: {
  learner?: string;
  attack?: string;
  json?: boolean;
}): Promise<void> {
  if ((learner === undefined) === (attack === undefined)) throw new InputError("give either --learner or --attack");
  const result = await (learner === undefined ? checkAttack(attack as string) : checkLearner(learner));
  if (json) printJson(result);
  else print(result.passed ? `${learner ?? attack} keeps the rules.` : result.problems.join("\n"));
  if (!result.passed) process.exitCode = 1;
}
