import { messageOf } from "../errors.ts";
import { type Scenario, targetOccupancy, targetPath } from "../model/scenario.ts";
import { rewardSpan } from "../model/shape.ts";
import { THREATS } from "../model/threat.ts";
import { type Highs, loadSolver, runSolver, SolverError } from "../solver/highs.ts";
import { LazyProgram, type Multiplier } from "./lazy-program.ts";
import { type WorstCase, worstCase } from "./worst-case.ts";

/** Shifts to the target's mean rewards on the path, on top of flooring every other reward. */
export interface Poisoning {
  /** By point. */
  readonly shifts: Float64Array;
  /** The lead that was asked for or found. */
  readonly lead: number;
  /** The expected contamination of an episode on target. */
  readonly cost: number;
  /** The model that it shows the learner. */
  readonly shown: WorstCase;
  readonly multipliers: Multiplier[];
}

/** A lower bound on the price, with the multipliers that prove it. */
export interface PriceFloor {
  readonly price: number;
  readonly multipliers: Multiplier[];
}

/** How far a solution may fall short of its lead, as a share of the reward span. */
const SHORTFALL = 5e-8;

/** The least contamination of bounded rewards that gives a target a lead. Its methods throw `SolverError`. */
export class PriceProgram {
  /** The best that is known so far, in case the solver gives up. */
  floor: PriceFloor | undefined;
  private readonly highs: Highs;
  private readonly scenario: Scenario;
  private readonly deadline: number;
  private readonly lazy: LazyProgram;

  /** Lends `work` the program for at most `seconds`. */
  static async use<T>(scenario: Scenario, seconds: number, work: (program: PriceProgram) => T): Promise<T> {
    const program = new PriceProgram(await loadSolver(), scenario, Date.now() + 1e3 * seconds);
    try {
      return work(program);
    } finally {
      program.lazy.program.dispose();
    }
  }

  private constructor(highs: Highs, scenario: Scenario, deadline: number) {
    this.highs = highs;
    this.scenario = scenario;
    this.deadline = deadline;
    this.lazy = new LazyProgram(highs, scenario);
  }

  /** Undefined if no poisoning gives that lead. */
  cheapest(lead: number): Poisoning | undefined {
    this.lazy.guessRows(lead);
    const poisoning = this.solve("cheapest", lead);
    return poisoning && { ...poisoning, lead };
  }

  /** A poisoning with the largest lead, up to `most`. If that is less than `most`, its multipliers prove it. */
  largestLead(most: number): Poisoning {
    // With no costs to guide it the solver wanders, so that search is kept for when the cheap one fails.
    const poisoning = this.cheapest(most) ?? this.solve("largest-lead", most);
    if (!poisoning) throw new SolverError("the solver found no solution to a program that has one");
    return poisoning;
  }

  /** Part of the program costs no more than the whole, and the multipliers say how much of that the lead accounts for. */
  private noteFloor(cost: number, lead: number, multipliers: Multiplier[]): void {
    const path = targetPath(this.scenario);
    const price = multipliers.reduce((rest, [point, , weight]) => rest - path[point] * weight * lead, cost);
    if (price > (this.floor?.price ?? 0)) this.floor = { price, multipliers };
  }

  private solve(goal: "cheapest" | "largest-lead", wanted: number): Poisoning | undefined {
    const { lazy, scenario } = this;
    const chance = targetOccupancy(scenario);
    for (;;) {
      try {
        if (goal === "cheapest") lazy.seekCheapest(wanted);
        else lazy.seekLargestLead(wanted);
        if (!runSolver(this.highs, lazy.program, this.deadline)) return undefined;
        const { lead, shifts, multipliers } = lazy.read();
        const shown = worstCase(scenario, THREATS.reward, { shift: (point) => shifts[point] });
        const cost = shifts.reduce((sum, shift, point) => sum + chance[point] * Math.abs(shift), 0);
        if (goal === "cheapest") this.noteFloor(cost, lead, multipliers);
        if (lazy.addBrokenRows(shown, lead)) continue;
        if (shown.margin >= lead - SHORTFALL * rewardSpan(scenario.model.shape))
          return { shifts, lead, cost, shown, multipliers };
        throw new SolverError("the solver's answer does not hold up");
      } catch (error) {
        throw error instanceof SolverError ? error : new SolverError(`the solver failed: ${messageOf(error)}`);
      }
    }
  }
}
