/** The least of many values that each change, in a tournament tree: no change needs a scan. */
export class RunningMinimum {
  private readonly tree: Float64Array;
  private readonly count: number;

  constructor(values: Float64Array) {
    this.count = values.length;
    this.tree = new Float64Array(2 * this.count);
    this.tree.set(values, this.count);
    for (let node = this.count - 1; node > 0; node--) {
      this.tree[node] = Math.min(this.tree[2 * node], this.tree[2 * node + 1]);
    }
  }

  get least(): number {
    return this.tree[1];
  }

  get(index: number): number {
    return this.tree[this.count + index];
  }

  set(index: number, value: number): void {
    const { tree } = this;
    let winner = value;
    for (let node = this.count + index; tree[node] !== winner; node >>= 1) {
      tree[node] = winner;
      if (node === 1) return;
      if (tree[node ^ 1] < winner) winner = tree[node ^ 1];
    }
  }
}
