import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { Columns, loadSolver, PRECISE, Rows, runSolver, SolverError } from "../solver/highs.ts";
import { changeOf, type Pair } from "./reward-problem.ts";

export type Norm = "1" | "2" | "inf";

const SOLVER_SECONDS = 600;

export function costOf(changes: readonly number[], weights: readonly number[], norm: Norm): number {
  if (norm === "inf") return changes.reduce((most, change) => Math.max(most, Math.abs(change)), 0);
  const power = Number(norm);
  return changes.reduce((sum, change, index) => sum + weights[index] * Math.abs(change) ** power, 0) ** (1 / power);
}

/** The change to the target's values that makes the change to rewards least. */
export async function leastChange(pairs: readonly Pair[], variables: number, norm: Norm): Promise<number[]> {
  const unit = pairs.reduce((most, { shortfall }) => Math.max(most, shortfall), 0);
  if (unit === 0) return Array(variables).fill(0);
  const scaled = pairs.map((pair) => ({ ...pair, shortfall: pair.shortfall / unit }));
  const y = norm === "2" ? byNewton(scaled, variables) : await byLinearProgram(scaled, variables, norm);
  return y.map((value) => value * unit);
}

/** Each pair's change is bounded by a variable of its own, or by one that all share. */
async function byLinearProgram(pairs: readonly Pair[], variables: number, norm: Norm): Promise<number[]> {
  const [columns, rows] = [new Columns(), new Rows()];
  for (let variable = 0; variable < variables; variable++) columns.add(0, -Infinity, Infinity);
  if (norm === "inf") columns.add(1, 0, Infinity);
  for (const { isTarget, shortfall, weight, terms } of pairs) {
    if (norm === "1") columns.add(weight, 0, Infinity);
    const bound = columns.cost.length - 1;
    rows.add(shortfall, Infinity, [...terms, [bound, 1]]);
    if (isTarget) rows.add(-Infinity, 0, [...terms, [bound, -1]]);
  }
  const highs = await loadSolver();
  return highs.withModel((program) => {
    program.options.set(PRECISE);
    columns.addTo(program, 0);
    rows.addTo(program, columns.cost.length);
    if (!runSolver(highs, program, Date.now() + 1e3 * SOLVER_SECONDS))
      throw new SolverError("the solver found no solution to a program that has one");
    return Array.from(program.getSolution().colValue.subarray(0, variables));
  });
}

/** The squared cost is piecewise quadratic in y, so Newton's method lands on its least once it has the right piece. */
function byNewton(pairs: readonly Pair[], variables: number): number[] {
  const squaredCost = (y: number[]): number =>
    pairs.reduce((sum, pair) => sum + pair.weight * changeOf(pair, y) ** 2, 0);
  let y: number[] = Array(variables).fill(0);
  for (let round = 0; round < 500; round++) {
    // The ridge holds still the value of a state that has no actions.
    const curvature = Matrix.eye(variables, variables, 1e-13);
    const slope = Matrix.zeros(variables, 1);
    for (const pair of pairs) {
      const change = changeOf(pair, y);
      if (!pair.isTarget && change === 0) continue;
      for (const [one, a] of pair.terms) {
        slope.set(one, 0, slope.get(one, 0) + pair.weight * change * a);
        for (const [other, b] of pair.terms)
          curvature.set(one, other, curvature.get(one, other) + pair.weight * (a * b));
      }
    }
    const step = new CholeskyDecomposition(curvature).solve(slope).to1DArray();
    const before = squaredCost(y);
    const moved = (size: number): number[] => y.map((value, index) => value - size * step[index]);
    let size = 1;
    while (size > 1e-9 && squaredCost(moved(size)) >= before) size /= 2;
    if (size <= 1e-9) return y;
    y = moved(size);
  }
  throw new SolverError("the search for the least change did not settle");
}
