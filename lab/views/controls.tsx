import type { JSX } from "preact";
import { formatNumber } from "../../src/report/wording.ts";
import type { Frame, ShownStep } from "../engine/simulator.ts";
import { type Playback, SPEEDS, type Speed } from "../use-playback.ts";

export function Controls({
  playback,
  frame,
  episodes,
  restart,
}: {
  playback: Playback;
  frame: Frame;
  episodes: number;
  restart(): void;
}): JSX.Element {
  const { isPaused, speed, setPaused, setSpeed, stepOnce } = playback;
  return (
    <div class="controls">
      <button type="button" class="primary" disabled={frame.isDone} onClick={() => setPaused(!isPaused)}>
        {isPaused ? "Play" : "Pause"}
      </button>
      <button type="button" disabled={frame.isDone && playback.steps.length === 0} onClick={stepOnce}>
        Step
      </button>
      <button type="button" onClick={restart}>
        Restart
      </button>
      <label>
        Speed{" "}
        <select value={speed} onChange={(event) => setSpeed(event.currentTarget.value as Speed)}>
          {Object.keys(SPEEDS).map((name) => (
            <option>{name}</option>
          ))}
        </select>
      </label>
      <span class="progress">
        {frame.isDone ? "Finished:" : "Episode"} {formatNumber(frame.sides[1].ledger.episodes)} of{" "}
        {formatNumber(episodes)}
      </span>
    </div>
  );
}

const HEADINGS = ["state", "chosen", "executed", "true reward", "delivered", "next"];
const MOST_ROWS = 12;

export function EpisodeSteps({ steps }: { steps: readonly ShownStep[] }): JSX.Element {
  return (
    <div aria-live="polite">
      {steps.length > 0 && (
        <table class="steps">
          <caption>
            Episode {formatNumber(steps[0].episode)} of the attacked learner. What the attacker changed is marked.
          </caption>
          <thead>
            <tr>
              {["step", ...HEADINGS].map((heading) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {steps.slice(-MOST_ROWS).map(({ step, cells, isActionChanged, isRewardChanged }) => (
              <tr>
                <th scope="row">{step}</th>
                {cells.map((cell, column) => (
                  <td>
                    {(column === 2 && isActionChanged) || (column === 4 && isRewardChanged) ? (
                      <mark>{cell}</mark>
                    ) : (
                      cell
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}
