import { fixedIntegers } from "../../tables.ts";

/** Each step's states in order: those that are due to be planned, the others that have been visited, then the rest. */
export class Agenda {
  /** Step h's are listed from `h * states`. */
  readonly order: Int32Array;
  // By step: how many are due, and how many have been visited.
  readonly due: Int32Array;
  readonly visited: Int32Array;
  /** By point: the state's place in its step's order. */
  private readonly place: Int32Array;
  private readonly states: number;

  constructor(horizon: number, states: number) {
    this.order = fixedIntegers(horizon * states);
    this.place = fixedIntegers(horizon * states);
    this.due = fixedIntegers(horizon);
    this.visited = fixedIntegers(horizon);
    this.states = states;
    for (let point = 0; point < horizon * states; point++) {
      this.order[point] = point % states;
      this.place[point] = point % states;
    }
  }

  /** The state has been visited, now or earlier, and is due. */
  add(step: number, state: number): void {
    const first = step * this.states;
    if (this.place[first + state] < this.due[step]) return;
    if (this.place[first + state] >= this.visited[step]) this.move(first, state, this.visited[step]++);
    this.move(first, state, this.due[step]++);
  }

  addAllVisited(step: number): void {
    this.due[step] = this.visited[step];
  }

  clear(step: number): void {
    this.due[step] = 0;
  }

  private move(first: number, state: number, to: number): void {
    const { order, place } = this;
    const from = place[first + state];
    const other = order[first + to];
    order[first + from] = other;
    place[first + other] = from;
    order[first + to] = state;
    place[first + state] = to;
  }
}
