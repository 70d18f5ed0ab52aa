import type { AttackDefinition } from "./attack.ts";
import { blackBox } from "./black-box.ts";
import { combined } from "./combined.ts";
import { floor } from "./floor.ts";
import { none } from "./none.ts";
import { whiteBox } from "./white-box.ts";
import { worstAction } from "./worst-action.ts";

export const ATTACKS: readonly AttackDefinition[] = [none, combined, whiteBox, blackBox, floor, worstAction];
