import type { JSX } from "preact";
import type { DrawnChart } from "../../src/report/page.tsx";
import { painter, player } from "../engines.ts";
import { useLatest } from "../use-latest.ts";
import type { Session } from "../use-settings.ts";
import { download, Figure } from "./figure.tsx";

const SIZE = { width: 250, height: 150 };

export function Charts({
  session,
  checkpoints,
  isLinkComplete,
}: {
  session: Session;
  checkpoints: number;
  isLinkComplete: boolean;
}): JSX.Element {
  const charts = useLatest<DrawnChart[]>(
    async (show) => {
      const current = checkpoints < 2 ? [] : await player.charts();
      show(await Promise.all(current.map((chart) => painter.draw(chart, SIZE))));
    },
    [session, checkpoints],
  );
  return (
    <section aria-label="Charts">
      <div class="charts">
        {charts?.map((chart) => (
          <Figure key={chart.id} chart={chart} />
        ))}
      </div>
      <div class="controls">
        <button
          type="button"
          disabled={checkpoints === 0}
          onClick={async () => download("curves.csv", await player.curvesCsv(), "text/csv")}
        >
          Save the data
        </button>
        <button
          type="button"
          onClick={async () => download("experiment.yaml", await player.experiment(), "application/yaml")}
        >
          Save the experiment file
        </button>
        <span class="hint">
          {isLinkComplete
            ? "This page's address repeats this run."
            : "The model's file is too large for the address, so send it with the link."}
        </span>
      </div>
    </section>
  );
}
