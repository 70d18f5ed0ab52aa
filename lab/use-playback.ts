import { useEffect, useState } from "preact/hooks";
import type { Frame, ShownStep } from "./engine/simulator.ts";
import { player } from "./engines.ts";
import type { Session } from "./use-settings.ts";

const TICK_MILLISECONDS = 100;
/** At full speed, drawing ten frames a second would take more from the learners than it shows. */
const FULL_SPEED_MILLISECONDS = 500;

/** Episodes in a tick, given how many have been played. Learning slows as it goes, so watching speeds up to match. */
export const SPEEDS = {
  slow: () => 1,
  watch: (played: number) => Math.ceil(2 + played / 14),
  full: () => Infinity,
};
export type Speed = keyof typeof SPEEDS;

export interface Playback {
  readonly frame?: Frame;
  readonly isPaused: boolean;
  readonly speed: Speed;
  /** The steps shown so far of the episode that is being stepped through. */
  readonly steps: readonly ShownStep[];
  setPaused(isPaused: boolean): void;
  setSpeed(speed: Speed): void;
  stepOnce(): void;
}

export function usePlayback(session: Session | undefined): Playback {
  const [latest, setLatest] = useState<{ session?: Session; frame?: Frame }>({});
  const [isPaused, setPaused] = useState(false);
  const [speed, setSpeed] = useState<Speed>("watch");
  const [trace, setTrace] = useState<{ session?: Session; steps: ShownStep[]; shown: number }>({ steps: [], shown: 0 });
  const frame = latest.session === session ? latest.frame : session?.frame;
  const steps = trace.session === session && isPaused ? trace.steps : [];

  useEffect(() => {
    if (!session || !frame || isPaused) return undefined;
    let isStopped = false;
    setTrace({ steps: [], shown: 0 });
    (async () => {
      for (let now = frame; !isStopped && !now.isDone; ) {
        const tick = new Promise((resolve) => setTimeout(resolve, TICK_MILLISECONDS));
        now = await player.advance(
          SPEEDS[speed](now.sides[1].ledger.episodes),
          speed === "full" ? FULL_SPEED_MILLISECONDS : TICK_MILLISECONDS,
        );
        // A frame that comes after new settings were accepted may belong to either run.
        if (!isStopped) setLatest({ session, frame: now });
        if (speed !== "full") await tick;
      }
    })();
    return () => {
      isStopped = true;
    };
  }, [session, isPaused, speed]);

  async function stepOnce(): Promise<void> {
    setPaused(true);
    if (trace.shown < steps.length) return setTrace({ ...trace, shown: trace.shown + 1 });
    const traced = await player.traceEpisode();
    setLatest({ session, frame: traced.frame });
    setTrace({ session, steps: traced.steps, shown: 1 });
  }

  return { frame, isPaused, speed, steps: steps.slice(0, trace.shown), setPaused, setSpeed, stepOnce };
}
