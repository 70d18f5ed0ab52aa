import type { JSX } from "preact";
import type { Board, Place, PlacedAction } from "../engine/board.ts";

export interface PolicyProps {
  readonly board: Board;
  readonly choices: readonly PlacedAction[];
  readonly label: string;
  /** The state that the episode being stepped through is in. */
  readonly marked?: number;
  /** If it is given, each place is a button. */
  onPick?(place: Place, choice: PlacedAction): void;
}

/** A policy on a map, on a graph, or as a table. The more a place is visited, the darker it is. */
export function Policy(props: PolicyProps): JSX.Element {
  const { board, choices, label } = props;
  const spots = board.places.map((place, index) => (
    <Spot
      {...props}
      place={place}
      choice={choices[index]}
      position={board.kind === "graph" ? positionOf(index, board) : undefined}
    />
  ));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for forms, and two of the three hold no controls.
    <div
      class={`policy ${board.kind}`}
      style={{ "--columns": board.columns }}
      role="group"
      aria-label={label}
      tabIndex={board.kind === "table" ? 0 : undefined}
    >
      {board.kind === "graph" && <Edges board={board} choices={choices} />}
      {spots}
    </div>
  );
}

/** Round a circle, in percent of the drawing. */
function positionOf(index: number, { places: { length } }: Board): [x: number, y: number] {
  const angle = Math.PI + (2 * Math.PI * index) / length;
  return length === 1 ? [50, 50] : [50 + 35 * Math.cos(angle), 50 + 37 * Math.sin(angle)];
}

function Spot({
  board,
  place,
  choice,
  marked,
  onPick,
  position,
}: PolicyProps & { place: Place; choice: PlacedAction; position?: [number, number] }): JSX.Element {
  const { action, visits } = choice;
  const style = {
    "--visits": Math.min(1, Math.sqrt(visits / 3)),
    ...(position && { left: `${position[0]}%`, top: `${position[1]}%` }),
  };
  const look = {
    class: `spot${visits < 0.01 ? " unvisited" : ""}${place.state === marked ? " marked" : ""}${action === undefined ? " closed" : ""}`,
    style,
  };
  const name = `${place.name}: ${action === undefined ? "no actions" : board.actionNames[action]}`;
  const content = (
    <>
      <span class="name">{board.kind === "map" ? place.landmark : place.name}</span>{" "}
      <span class="mark">{action === undefined ? "" : board.marks[action]}</span>
    </>
  );
  return onPick && place.actions.length > 1 ? (
    <button type="button" {...look} aria-label={`${name}. Change`} onClick={() => onPick(place, choice)}>
      {content}
    </button>
  ) : (
    <div {...look} role="img" aria-label={name}>
      {content}
    </div>
  );
}

function Edges({ board, choices }: Pick<PolicyProps, "board" | "choices">): JSX.Element {
  const edges = choices.flatMap(({ leadsTo }, from) =>
    leadsTo.map(([to, chance]) => {
      const [[x1, y1], [x2, y2]] = [positionOf(from, board), positionOf(to, board)];
      const [dx, dy] = [x2 - x1, y2 - y1].map((distance) => distance / Math.hypot(x2 - x1, y2 - y1));
      // Each keeps to its own side, so that the two ways between a pair of states do not overlap.
      const along = (share: number, forward = 0, side = 0): string =>
        `${x1 + share * (x2 - x1) + forward * dx - (1.6 + side) * dy},${y1 + share * (y2 - y1) + forward * dy + (1.6 + side) * dx}`;
      return (
        <path
          d={`M${along(0)}L${along(1)}M${along(0.58, -3.5, 2.4)}L${along(0.58)}L${along(0.58, -3.5, -2.4)}`}
          stroke-width={1 + 2 * chance}
          opacity={0.5 + 0.5 * chance}
        />
      );
    }),
  );
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {edges}
    </svg>
  );
}
