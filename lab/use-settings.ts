import { useEffect, useRef, useState } from "preact/hooks";
import type { Frame, Scene } from "./engine/simulator.ts";
import { player } from "./engines.ts";
import { fromLink, toLink } from "./link.ts";
import { DEFAULTS, MODEL_BOUND, type Problem, type Settings } from "./settings.ts";

/** Settings that the library has accepted, with the runs that they began. */
export interface Session {
  readonly settings: Settings;
  readonly scene: Scene;
  readonly frame: Frame;
}

export interface SettingsState {
  /** What the forms show, which may be at fault. */
  readonly draft: Settings;
  readonly problem?: Problem;
  readonly session?: Session;
  readonly isLinkComplete: boolean;
  change(changes: Partial<Settings>): void;
  /** Changes what is running, and drops any draft that was at fault. */
  restart(changes?: Partial<Settings>): void;
  openFile(file: File): void;
}

const USUAL_HORIZON = "20";

/** Keeps the forms, the runs and the address in step. Settings at fault change the forms alone. */
export function useSettings(): SettingsState {
  const [draft, setDraft] = useState<Settings>(DEFAULTS);
  const [problem, setProblem] = useState<Problem>();
  const [session, setSession] = useState<Session>();
  const [isLinkComplete, setLinkComplete] = useState(true);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  /** One at a time, so that the last that was accepted is the one that is running. */
  function apply(settings: Settings): Promise<Problem | undefined> {
    setDraft(settings);
    const applying = queue.current.then(async () => {
      const loaded = await player.load(settings);
      setProblem("problem" in loaded ? loaded.problem : undefined);
      if ("problem" in loaded) return loaded.problem;
      setSession({ settings, ...loaded });
      const { fragment, isComplete } = await toLink(settings);
      history.replaceState(null, "", fragment);
      setLinkComplete(isComplete);
      return undefined;
    });
    queue.current = applying;
    return applying;
  }

  useEffect(() => {
    async function follow(isFirst: boolean): Promise<void> {
      const link = await fromLink(location.hash);
      const fault = link.problem ?? (await apply(link.settings));
      if (!fault) return;
      // With nothing running yet, the page falls back on its opening scene, and still shows what was wrong.
      if (isFirst) await apply(DEFAULTS);
      if (!link.problem) setDraft(link.settings);
      setProblem(fault);
    }
    follow(true);
    addEventListener("hashchange", () => follow(false));
  }, []);

  return {
    draft,
    problem,
    session,
    isLinkComplete,
    change: (changes) => apply({ ...draft, ...changes }),
    restart: (changes) => apply({ ...(session?.settings ?? DEFAULTS), ...changes }),
    async openFile(file) {
      const settings = {
        ...draft,
        ...MODEL_BOUND,
        model: file.name,
        target: "worst",
        file: new Uint8Array(await file.slice(0, 2 ** 26).arrayBuffer()),
      };
      const fault = await apply(settings);
      if (fault?.message.includes("has no horizon")) await apply({ ...settings, horizon: USUAL_HORIZON });
    },
  };
}
