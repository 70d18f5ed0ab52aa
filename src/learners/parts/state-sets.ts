/** A set of states for each step. Step h lists `size[h]` members from `members[h * states]`. */
export class StateSets {
  readonly members: Int32Array;
  readonly size: Int32Array;
  private readonly present: Uint8Array;
  private readonly states: number;

  constructor(horizon: number, states: number) {
    this.members = new Int32Array(horizon * states);
    this.size = new Int32Array(horizon);
    this.present = new Uint8Array(horizon * states);
    this.states = states;
  }

  add(step: number, state: number): void {
    const first = step * this.states;
    if (this.present[first + state]) return;
    this.present[first + state] = 1;
    this.members[first + this.size[step]++] = state;
  }

  clear(step: number): void {
    const first = step * this.states;
    for (let index = first, end = first + this.size[step]; index < end; index++) {
      this.present[first + this.members[index]] = 0;
    }
    this.size[step] = 0;
  }
}
