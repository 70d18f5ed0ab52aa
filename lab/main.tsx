import { type JSX, render } from "preact";
import { useEffect } from "preact/hooks";
import type { Catalogue } from "../src/experiment/catalogue.ts";
import { auditor } from "./engines.ts";
import { useLatest } from "./use-latest.ts";
import { usePlayback } from "./use-playback.ts";
import { useSettings } from "./use-settings.ts";
import { AuditView } from "./views/audit.tsx";
import { Boards } from "./views/boards.tsx";
import { Charts } from "./views/charts.tsx";
import { Controls, EpisodeSteps } from "./views/controls.tsx";
import { SettingsForm } from "./views/settings-form.tsx";
import { Tour } from "./views/tour.tsx";

function Lab(): JSX.Element {
  const state = useSettings();
  const { session, restart, openFile } = state;
  const playback = usePlayback(session);
  const catalogue = useLatest<Catalogue>(async (show) => show(await auditor.catalogue()), []);
  const { frame } = playback;

  useEffect(() => {
    const listening = new AbortController();
    addEventListener("dragover", (event) => event.preventDefault(), { signal: listening.signal });
    const drop = (event: DragEvent): void => {
      event.preventDefault();
      if (event.dataTransfer?.files[0]) openFile(event.dataTransfer.files[0]);
    };
    addEventListener("drop", drop, { signal: listening.signal });
    return () => listening.abort();
  }, [openFile]);

  return (
    <>
      <header>
        <h1>mithridate lab</h1>
        <p>
          Someone between a learner and its world changes rewards or actions, to teach it a policy of their choosing.
        </p>
      </header>
      <main aria-busy={!session}>
        {session && frame && (
          <>
            <Tour
              show={(settings) => {
                restart(settings);
                playback.setPaused(false);
              }}
            />
            <section aria-label="The learners">
              <Controls playback={playback} frame={frame} episodes={session.scene.episodes} restart={() => restart()} />
              <Boards
                session={session}
                frame={frame}
                marked={playback.steps.at(-1)?.state}
                edit={(edits) => restart({ edits })}
              />
              <EpisodeSteps steps={playback.steps} />
            </section>
            <Charts session={session} checkpoints={frame.checkpoints} isLinkComplete={state.isLinkComplete} />
            <AuditView settings={session.settings} />
          </>
        )}
      </main>
      <aside aria-label="Settings">{catalogue && <SettingsForm catalogue={catalogue} state={state} />}</aside>
    </>
  );
}

render(<Lab />, document.getElementById("app") as HTMLElement);
