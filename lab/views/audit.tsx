import type { JSX } from "preact";
import type { DrawnChart } from "../../src/report/page.tsx";
import type { Audit } from "../engine/auditor.ts";
import { auditor, painter } from "../engines.ts";
import type { Settings } from "../settings.ts";
import { useLatest } from "../use-latest.ts";
import { Figure } from "./figure.tsx";

export function AuditView({ settings }: { settings: Settings }): JSX.Element {
  const { model, file, horizon, start, axes, target, edits, reach } = settings;
  const inputs = [model, file, horizon, start, axes, target, edits, reach];
  const audit = useLatest<Audit>(async (show, isStale) => {
    const quick = await auditor.auditOf(settings, false);
    show(quick);
    if (quick.lacksPrice && !isStale()) show({ ...(await auditor.auditOf(settings, true)), heatMap: quick.heatMap });
  }, inputs);
  const heatMap = useLatest<DrawnChart | undefined>(
    async (show) => show(audit?.heatMap && (await painter.draw(audit.heatMap))),
    [audit?.heatMap],
  );
  return (
    <section class="audit" aria-labelledby="audit">
      <h2 id="audit">The exact audit of this target</h2>
      <p aria-live="polite">{audit?.finding}</p>
      <p class="hint">{audit?.stakes}</p>
      <ul class="verdicts">
        {audit?.verdicts.map(({ threat, verdict, power, meaning }) => (
          <li data-threat={threat}>
            <span class={`verdict ${verdict}`}>{verdict}</span>
            <strong>If they can {power}</strong>
            <span class="hint">{meaning}</span>
          </li>
        ))}
      </ul>
      {heatMap && <Figure chart={heatMap} showsCaption />}
    </section>
  );
}
