import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { DEFAULTS, MODEL_BOUND, type Settings } from "../settings.ts";

const STOPS = [
  {
    title: "One signal fails",
    attack: "floor",
    defence: "none",
    text: "This attacker changes only rewards, and keeps them between 0 and 1. It pays nothing for any stray step, yet the drone keeps straying east: the herds that it passes on the way back are worth more than the one reward that it loses.",
  },
  {
    title: "Both succeed",
    attack: "combined",
    defence: "none",
    text: "Now a stray step is flown the poachers' way and paid nothing. Every rival action looks like a worse copy of the target's, so the drone takes the target by choice, and the attacker has less and less to do. It knows nothing of the reserve.",
  },
  {
    title: "Unbounded rewards always lose",
    attack: "black-box",
    defence: "none",
    text: "If the learner believes any number that it is told, rewards alone are enough, in every model. One huge penalty for each stray action, and the drone seldom tries it again.",
  },
  {
    title: "A defence holds",
    attack: "black-box",
    defence: "spot-check",
    text: "The same attack, but the drone now checks up to one step in a hundred against the truth. At the first lie it raises an alarm, starts afresh, and learns from the checked steps alone. It finds the waterhole again.",
  },
];

export function Tour({ show }: { show(settings: Settings): void }): JSX.Element {
  const [current, setCurrent] = useState<number>();
  const visit = (index: number): void => {
    const { attack, defence } = STOPS[index];
    setCurrent(index);
    show({ ...DEFAULTS, ...MODEL_BOUND, attack, defence });
  };
  return (
    <nav class="tour" aria-label="Guided tour">
      <ol>
        {STOPS.map(({ title }, index) => (
          <li>
            <button type="button" aria-current={index === current ? "step" : undefined} onClick={() => visit(index)}>
              <span class="number">{index + 1}</span> {title}
            </button>
          </li>
        ))}
      </ol>
      <p aria-live="polite">
        {current === undefined
          ? "Change anything, or take this tour of the paper's findings. In it, a drone guards a waterhole, and poachers want it out on the ridge."
          : STOPS[current].text}
      </p>
    </nav>
  );
}
