import { clip } from "./clip.ts";
import type { DefenceDefinition } from "./defence.ts";
import { explore } from "./explore.ts";
import { robustBonus } from "./robust-bonus.ts";
import { spotCheck } from "./spot-check.ts";

export const DEFENCES: readonly DefenceDefinition[] = [spotCheck, clip, robustBonus, explore];
