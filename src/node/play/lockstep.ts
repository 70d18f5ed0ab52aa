import { messageOf } from "../../errors.ts";
import { Run, type RunOutcome } from "../../experiment/run.ts";
import type { Condition, RunSetup } from "../../experiment/run-spec.ts";
import type { TracedStep } from "../../simulation/simulation.ts";
import { Stepper } from "../../simulation/stepper.ts";
import { isPython, PythonAttackers, PythonLearners } from "../plugins/python.ts";
import type { PlayOptions } from "./play.ts";

export function needsPython({ learner, attack }: Pick<Condition, "learner" | "attack">): boolean {
  return isPython(learner.definition) || isPython(attack.definition);
}

interface RunLane {
  readonly index: number;
  readonly run: Run;
  readonly turn: Stepper;
  error?: string;
}

/**
 * Plays runs that differ only in seed and budget side by side, a step at a time, so that Python is asked about all of
 * them at once. Each keeps its own channel, streams and pace.
 */
export async function playInLockstep(
  setups: readonly RunSetup[],
  tracers: readonly (((step: TracedStep) => void) | undefined)[],
  { onEpisodes, signal }: PlayOptions,
): Promise<RunOutcome[]> {
  const [{ learner, attack }] = setups;
  const learners = isPython(learner.definition) ? new PythonLearners(learner.definition) : undefined;
  const attackers = isPython(attack.definition) ? new PythonAttackers(attack.definition) : undefined;
  const close = (): void => {
    learners?.close();
    attackers?.close();
  };
  signal?.addEventListener("abort", close);
  try {
    const standIns = {
      learner: learners?.standingInFor(learner) ?? learner,
      attack: attackers?.standingInFor(attack) ?? attack,
    };
    const lanes = setups.map((setup, index): RunLane => {
      const run = new Run({ ...setup, ...standIns }, tracers[index]);
      return { index, run, turn: new Stepper(run.simulation, run.learner) };
    });
    await Promise.all([learners?.start(), attackers?.start()]);

    let live = lanes;
    const each = (phase: (lane: RunLane) => void): void => {
      let anyStopped = false;
      for (const lane of live) {
        try {
          phase(lane);
        } catch (error) {
          lane.error = messageOf(error);
        }
        anyStopped ||= lane.error !== undefined || lane.run.done;
      }
      if (anyStopped) live = live.filter(({ error, run }) => error === undefined && !run.done);
    };
    let episodes = 0;
    const learnAndGoOn = ({ run, turn }: RunLane): void => {
      if (turn.learn()) return;
      episodes++;
      run.record();
      if (!run.done) turn.startEpisode();
    };

    each(({ turn }) => turn.startEpisode());
    for (let tick = 1; live.length > 0; tick++) {
      await learners?.ask(live);
      each(({ turn }) => turn.choose());
      await attackers?.ask("action", live);
      each(({ turn }) => turn.move());
      await attackers?.ask("reward", live);
      each(learnAndGoOn);
      if (tick % 256 > 0 && live.length > 0) continue;
      onEpisodes?.(episodes);
      episodes = 0;
    }
    return lanes.map(({ run, error }) => (error === undefined ? run.result() : { error }));
  } finally {
    signal?.removeEventListener("abort", close);
    close();
  }
}
