import { expect, test, vi } from "vitest";
import { DenseRows } from "../../src/learners/parts/dense-rows.ts";
import { psrl } from "../../src/learners/psrl.ts";
import { awkwardModel, traceRun } from "../helpers.ts";

test("dense rows take no room in a run that is too short to fill them", () => {
  const fitsIn = (steps) => new DenseRows({ layers: 50, rows: 280, states: 280, steps }).fits;
  expect([0, 250, 1e6].map(fitsIn)).toEqual([false, false, true]);
});

test.each([
  ["dense", awkwardModel(1, { states: 5, actions: 2, horizon: 4 })],
  ["sparse", "random:states=60,actions=2,successors=2"],
])(
  "pooled psrl's values are those of backward induction in the model that it drew, where that is %s",
  async (kind, model) => {
    const weigh = vi.spyOn(DenseRows.prototype, "weigh");
    let worstError = 0;
    const learner = {
      name: "watched",
      create(context) {
        const { states, actions, horizon } = context.shape;
        const inner = psrl.create({ ...context, options: { pooled: true } });
        const worth = (pair, later) => {
          const { reward, rowStart, next, probability } = inner.posterior;
          let value = reward[pair];
          for (let at = rowStart[pair]; at < rowStart[pair + 1]; at++) value += probability[at] * later[next[at]];
          return value;
        };
        return {
          startEpisode(episode) {
            inner.startEpisode(episode);
            let values = Array(states).fill(0);
            for (let step = horizon - 1; step >= 0; step--) {
              const later = values;
              values = later.map((_, state) => {
                const best = Math.max(...Array.from({ length: actions }, (_, a) => worth(state * actions + a, later)));
                return best === -Infinity ? 0 : best;
              });
              const errors = values.map((value, state) => Math.abs(value - inner.table.v[step * states + state]));
              worstError = Math.max(worstError, ...errors);
            }
          },
          act: (step, state) => inner.act(step, state),
          learn: (...lesson) => inner.learn(...lesson),
        };
      },
    };
    await traceRun({ model, target: "always:0", learner, episodes: 200 });
    expect(worstError).toBeLessThan(1e-12);
    expect(weigh.mock.calls.length > 0).toBe(kind === "dense");
    weigh.mockRestore();
  },
);
