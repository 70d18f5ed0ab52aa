/**
 * Counts of keys in many short rows, packed into shared arrays so that memory follows what was seen.
 * Row r holds `size[r]` entries from `start[r]`. Its room is a power of two, at least 4, and the rest of it holds
 * zeros. The arrays of entries are replaced when they grow.
 */
export class Tally {
  readonly start: Int32Array;
  readonly size: Int32Array;
  keys = new Int32Array(64);
  counts = new Float64Array(64);
  private used = 0;

  constructor(rows: number) {
    this.start = new Int32Array(rows);
    this.size = new Int32Array(rows);
  }

  /** Counts `key` once more in `row`, and returns whether it was new there. */
  add(row: number, key: number): boolean {
    const { keys } = this;
    for (let entry = this.start[row], end = entry + this.size[row]; entry < end; entry++) {
      if (keys[entry] === key) {
        this.counts[entry]++;
        return false;
      }
    }
    this.append(row, key);
    return true;
  }

  private append(row: number, key: number): void {
    const size = this.size[row];
    const isFull = size === 0 || (size >= 4 && (size & (size - 1)) === 0);
    if (isFull) this.move(row, Math.max(4, 2 * size));
    const entry = this.start[row] + this.size[row]++;
    this.keys[entry] = key;
    this.counts[entry] = 1;
  }

  private move(row: number, room: number): void {
    if (this.used + room > this.keys.length) {
      const { keys, counts } = this;
      this.keys = new Int32Array(2 * (this.used + room));
      this.counts = new Float64Array(this.keys.length);
      this.keys.set(keys);
      this.counts.set(counts);
    }
    const from = this.start[row];
    this.keys.copyWithin(this.used, from, from + this.size[row]);
    this.counts.copyWithin(this.used, from, from + this.size[row]);
    this.start[row] = this.used;
    this.used += room;
  }
}
