// How built-in things are described, in `list` and in the reference page alike.
import type { Entry } from "../experiment/catalogue.ts";
import { formatValue } from "../input/choice.ts";
import type { OptionDescription } from "../input/definition.ts";
import { describeThreat } from "../model/threat.ts";

export function describeEntry({ targets, setting, threat, knows }: Entry): string[] {
  return [
    targets && `Targets: ${targets.join(", ")}.`,
    setting && setting !== "episodic" ? `For ${setting} tasks.` : undefined,
    threat && `Changes ${describeThreat(threat)}. Knows the ${knows}.`,
  ].filter((line) => line !== undefined);
}

/** An option as it is typed, with its default first: `bonus=variance|simple|paper`. */
export function formatOption({ name, type, choices = [], default: usual }: OptionDescription): string {
  const values = usual === undefined ? choices : [usual, ...choices.filter((choice) => choice !== usual)];
  return `${name}=${values.map(formatValue).join("|") || type.toUpperCase()}`;
}
