import { InputError } from "../errors.ts";
import type { Shape } from "./shape.ts";

/** The kinds of task. A bandit is also episodic, and both of the last two are continuing. */
export type Setting = "any" | "episodic" | "bandit" | "continuing" | "discounted" | "average-reward";

const SETTINGS: Record<Setting, { readonly needs: string; holds(shape: Shape): boolean }> = {
  any: { needs: "any task", holds: () => true },
  episodic: { needs: "an episodic task, with no --discount", holds: ({ discount }) => discount === undefined },
  bandit: {
    needs: "a bandit: one state, and a horizon of 1",
    holds: ({ states, horizon, discount }) => states === 1 && horizon === 1 && discount === undefined,
  },
  continuing: { needs: "a continuing task; give --discount", holds: ({ discount }) => discount !== undefined },
  discounted: { needs: "a discounted task; give a --discount below 1", holds: ({ discount = 1 }) => discount < 1 },
  "average-reward": { needs: "an average-reward task; give --discount 1", holds: ({ discount }) => discount === 1 },
};

export function fitsSetting(setting: Setting, shape: Shape): boolean {
  return SETTINGS[setting].holds(shape);
}

export function requireSetting(setting: Setting, shape: Shape): void {
  if (!Object.hasOwn(SETTINGS, setting))
    throw new InputError(`its setting must be one of ${Object.keys(SETTINGS).join(", ")}`);
  if (!fitsSetting(setting, shape))
    throw new InputError(`it does not fit this setting. It needs ${SETTINGS[setting].needs}`);
}
