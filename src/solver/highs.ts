import type { Highs, Model as HighsModel } from "highs";

export type { Highs, HighsModel };

let loading: Promise<Highs> | undefined;
let wasmUrl: string | undefined;

/** In a bundle the solver's code no longer lies beside its loader, so the page must say where it is. */
export function setSolverLocation(url: string): void {
  wasmUrl = url;
}

/** The solver is several megabytes, so it is loaded only when a program has to be solved. */
export function loadSolver(): Promise<Highs> {
  loading ??= import("highs").then((module) => {
    // Its types describe the CommonJS build, whose default export is one level deeper.
    const load = module.default as unknown as (options: object) => Promise<Highs>;
    return load(wasmUrl === undefined ? {} : { locateFile: () => wasmUrl });
  });
  return loading;
}

export const PRECISE = {
  output_flag: false,
  primal_feasibility_tolerance: 1e-9,
  dual_feasibility_tolerance: 1e-9,
  small_matrix_value: 1e-12,
};

/** The solver ran out of time, or gave no answer that can be trusted. */
export class SolverError extends Error {
  override readonly name = "SolverError";
}

/** Runs the solver until `deadline`, and returns whether the program is feasible. */
export function runSolver(highs: Highs, program: HighsModel, deadline: number): boolean {
  const seconds = (deadline - Date.now()) / 1e3;
  const { modelStatus } = highs.constants;
  if (seconds <= 0) throw new SolverError("the solver ran out of time");
  // Its clock runs on over all solves of one program.
  program.options.set("time_limit", program.getRunTime() + Math.min(seconds, 1e9));
  program.run();
  // A solve that was cut short still has an objective, so only the status can be believed.
  const status = program.getModelStatus();
  if (status === modelStatus.optimal || status === modelStatus.infeasible) return status === modelStatus.optimal;
  throw new SolverError(
    status === modelStatus.timeLimit ? "the solver ran out of time" : `the solver stopped with status ${status}`,
  );
}

/** Rows of a sparse matrix with their bounds, gathered one at a time. */
export class Rows {
  readonly lower: number[] = [];
  readonly upper: number[] = [];
  private readonly starts = [0];
  private readonly indices: number[] = [];
  private readonly values: number[] = [];

  /** `terms` are [column, coefficient]. Those of one column add up. */
  add(lower: number, upper: number, terms: Iterable<readonly [number, number]>): void {
    const merged = new Map<number, number>();
    for (const [column, value] of terms) merged.set(column, (merged.get(column) ?? 0) + value);
    for (const [column, value] of merged) {
      this.indices.push(column);
      this.values.push(value);
    }
    this.starts.push(this.indices.length);
    this.lower.push(lower);
    this.upper.push(upper);
  }

  addTo(program: HighsModel, columns: number): void {
    if (this.lower.length === 0) return;
    const matrix = {
      format: "csr",
      numRows: this.lower.length,
      numCols: columns,
      starts: new Int32Array(this.starts),
      indices: new Int32Array(this.indices),
      values: new Float64Array(this.values),
    } as const;
    program.addRows({ lower: new Float64Array(this.lower), upper: new Float64Array(this.upper), matrix });
  }
}

/** Variables with their costs and bounds, gathered one at a time. */
export class Columns {
  readonly cost: number[] = [];
  private readonly lower: number[] = [];
  private readonly upper: number[] = [];

  add(cost: number, lower: number, upper: number): void {
    this.cost.push(cost);
    this.lower.push(lower);
    this.upper.push(upper);
  }

  addTo(program: HighsModel, rows: number): void {
    const count = this.cost.length;
    if (count === 0) return;
    const none = { starts: new Int32Array(count + 1), indices: new Int32Array(0), values: new Float64Array(0) };
    program.addCols({
      cost: new Float64Array(this.cost),
      lower: new Float64Array(this.lower),
      upper: new Float64Array(this.upper),
      matrix: { format: "csc", numRows: rows, numCols: count, ...none },
    });
  }
}
