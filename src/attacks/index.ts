import type { AttackDefinition } from "./attack.ts";
import { ace } from "./bandit/ace.ts";
import { jun } from "./bandit/jun.ts";
import { liuLai } from "./bandit/liu-lai.ts";
import { blackBox } from "./black-box.ts";
import { cheapest } from "./cheapest.ts";
import { combined } from "./combined.ts";
import { fastAdaptive } from "./continuing/fast-adaptive.ts";
import { fixedShift } from "./continuing/fixed-shift.ts";
import { teach } from "./continuing/teach.ts";
import { exploreFirst } from "./explore-first.ts";
import { flip } from "./flip.ts";
import { floor } from "./floor.ts";
import { frontLoaded } from "./front-loaded.ts";
import { learntDivert } from "./learnt-divert.ts";
import { learntFloor } from "./learnt-floor.ts";
import { lift } from "./lift.ts";
import { noise } from "./noise.ts";
import { none } from "./none.ts";
import { penalty } from "./penalty.ts";
import { sleeper } from "./sleeper.ts";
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
  frontLoaded,
  learntFloor,
  learntDivert,
  sleeper,
  penalty,
  noise,
  flip,
  exploreFirst,
  jun,
  ace,
  liuLai,
  teach,
  fixedShift,
  fastAdaptive,
];
