import type { AttackDefinition } from "./attack.ts";
import { blackBox } from "./black-box.ts";
import { cheapest } from "./cheapest.ts";
import { combined } from "./combined.ts";
import { floor } from "./floor.ts";
import { lift } from "./lift.ts";
import { none } from "./none.ts";
import { twoSignal } from "./two-signal.ts";
import { whiteBox } from "./white-box.ts";
import { worstAction } from "./worst-action.ts";

export const ATTACKS: readonly AttackDefinition[] = [
  none,
  combined,
  whiteBox,
  blackBox,
  floor,
  worstAction,
  twoSignal,
  cheapest,
  lift,
];
