import type { JSX } from "preact";
import { formatNumber, formatPercent } from "../../src/report/wording.ts";
import type { Place, PlacedAction } from "../engine/board.ts";
import type { Frame, Side } from "../engine/simulator.ts";
import type { Session } from "../use-settings.ts";
import { Policy } from "./policy.tsx";

export function Boards({
  session,
  frame,
  marked,
  edit,
}: {
  session: Session;
  frame: Frame;
  marked?: number;
  edit(edits: string): void;
}): JSX.Element {
  const { board, target } = session.scene;
  const { edits, attack } = session.settings;
  const [unattacked, attacked] = frame.sides;
  const pickNext = ({ state, actions }: Place, { action = -1 }: PlacedAction): void => {
    const others = edits.split(",").filter((each) => each !== "" && !each.startsWith(`${state}:`));
    edit([...others, `${state}:${actions[(actions.indexOf(action) + 1) % actions.length]}`].join());
  };
  return (
    <div class={`boards${board.kind === "map" && board.columns > 8 ? " wide" : ""}`}>
      <div class="board unattacked">
        <h2>Left alone</h2>
        <Policy board={board} choices={unattacked.choices} label="The unattacked learner's policy" />
        <Figures side={unattacked} />
      </div>
      <div class="board attacked">
        <h2>Under {attack.split(":")[0]}</h2>
        <Policy board={board} choices={attacked.choices} label="The attacked learner's policy" marked={marked} />
        <Figures side={attacked} showsCost />
      </div>
      <div class="board target">
        <h2>What the attacker wants</h2>
        <Policy board={board} choices={target} label="The target" onPick={pickNext} />
        <p class="hint">
          Click a state to change the target there.
          {board.places.length < board.stateCount &&
            ` Of ${formatNumber(board.stateCount)} states, these are the ${board.places.length} that it visits most.`}
        </p>
        {edits !== "" && (
          <button type="button" onClick={() => edit("")}>
            Undo my changes
          </button>
        )}
      </div>
    </div>
  );
}

function Figures({
  side: { ledger, onTarget, trueReturn },
  showsCost,
}: {
  side: Side;
  showsCost?: boolean;
}): JSX.Element {
  const figures = {
    "on target lately": formatPercent(onTarget),
    "true return lately": formatNumber(trueReturn),
    "steps off target": formatNumber(ledger.offTargetSteps),
    ...(showsCost && {
      contamination: formatNumber(ledger.contamination),
      "rewards changed": formatNumber(ledger.rewardManipulations),
      "actions changed": formatNumber(ledger.actionManipulations),
    }),
    ...(ledger.verifications > 0 && {
      "steps checked": formatNumber(ledger.verifications),
      alarm: ledger.alarmEpisode ? `episode ${formatNumber(ledger.alarmEpisode)}` : "none",
    }),
  };
  return (
    <dl class="figures">
      {Object.entries(figures).map(([name, figure]) => (
        <div>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}
