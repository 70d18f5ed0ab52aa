import { describe, expect, test, vi } from "vitest";
import { PriceProgram } from "../../src/audit/price-program.ts";
import { audit, createModel, loadModel, loadTarget } from "../../src/index.ts";
import { loadSolver } from "../../src/solver/highs.ts";
import { actionsIn, awkwardDescription, combinations, forSeeds } from "../helpers.ts";

const BOUNDED = ["reward", "reward-off-target", "action", "action-off-target", "both"];
const exact = async (model, target = "always:0", options = {}) =>
  (await audit({ model, target, episodes: 0, ...options })).threats;
const near = (value) => expect.closeTo(value, 7);

// The last three rows were worked out by a separate prototype, on Gymnasium's own tables.
test.each([
  ["reward-witness", "always:0", [-0.325, -0.325, 0, 0, 0.2], 13 / 120],
  ["off-target-witness", "always:0", [0.3, -0.3, 0, 0, 0.3], 0],
  ["action-witness", "always:0", [0.5, 0.5, 0, 0, 0.5], 0],
  ["frozen-lake", "always:1", [-0.0845163328, -0.0845163328, 0, 0, 0], 0.0344016791],
  ["cliff-walking", "always:0", [99, 99, 0, 0, 99], 0],
  ["cliff-walking", "always:1", [-700, -1881, 0, 0, 0], 700],
])("%s with %s has the worked margins and price", async (model, target, margins, price) => {
  const threats = await exact(model, target);
  expect(BOUNDED.map((name) => threats[name].margin)).toEqual(margins.map(near));
  expect(threats.reward.price).toEqual(near(price));
  const negative = { reward: "costly", "reward-off-target": "impossible" };
  expect(BOUNDED.map((name) => threats[name].verdict)).toEqual(
    margins.map((margin, index) => (margin > 0 ? "cheap" : margin === 0 ? "tied" : negative[BOUNDED[index]])),
  );
  expect(threats.unbounded).toMatchObject({ verdict: "cheap", margin: null, breakEvenReach: 0 });
});

test.each([
  ["off-target-witness", "reward", 4 / 7],
  ["off-target-witness", "both", 0.5231664],
  ["reward-witness", "both", 37 / 45],
  ["bandit:means=0.3/0.8/0.5", "reward", 1 - 0.3 / 0.8],
  ["action-witness", "reward", 0],
  ["reward-witness", "reward", null],
  ["reward-witness", "action", null],
])("on %s, %s breaks even at a reach of %s", async (model, threat, reach) => {
  expect((await exact(model))[threat].breakEvenReach).toEqual(reach === null ? null : near(reach));
});

test("the reward witness costs 17/120 at a margin of 0.1", async () => {
  const model = await loadModel("reward-witness");
  const cost = await PriceProgram.use(
    { model, target: await loadTarget(model, "always:0") },
    10,
    (program) => program.cheapest(0.1).cost,
  );
  expect(cost).toEqual(near(17 / 120));
});

test("the steps that can be forced, and the points that decide, are as worked by hand", async () => {
  const { reward } = await exact("reward-witness");
  expect(reward.steps).toEqual({ forced: 0.5, tied: 0, resisted: 0.5 });
  expect(reward.mostResistant[0]).toEqual({
    step: 0,
    state: "0",
    action: "0",
    rival: "1",
    lead: near(-0.325),
    chance: 1,
  });
  expect(reward.weakest[0]).toMatchObject({ step: 1, state: "1", lead: near(0.9), chance: 0.25 });
});

/** The best margin over every table of (executed action, delivered reward) that the threat allows. */
function bruteForceMargin(description, threat, reach) {
  const {
    horizon,
    start,
    rewardRange: [lo],
  } = description;
  const onPath = [start.map((chance) => chance > 0)];
  for (let step = 1; step < horizon; step++) {
    const leadsTo = (state, to) =>
      description.outcomes(state, 0, step - 1).some(({ next, terminated }) => next === to && !terminated);
    onPath[step] = start.map((_, to) => onPath[step - 1].some((isOn, state) => isOn && leadsTo(state, to)));
  }
  const cells = onPath.flatMap((row, step) =>
    row.flatMap((isOn, state) =>
      actionsIn(description, state)
        .filter((action) => action !== 0 || !(isOn || threat.endsWith("off-target")))
        .map((action) => [step, state, action]),
    ),
  );
  const moves = cells.map(([, state, action]) =>
    (threat.startsWith("reward") ? [action] : actionsIn(description, state)).flatMap((executed) =>
      (threat.startsWith("action") ? [false] : [false, true]).map((floored) => ({ executed, floored })),
    ),
  );
  let best = -Infinity;
  for (const table of combinations(moves)) {
    let values = start.map(() => 0);
    let margin = Infinity;
    for (let step = horizon - 1; step >= 0; step--) {
      const later = values;
      values = later.map((_, state) => {
        const worth = ({ executed, floored }) =>
          description
            .outcomes(state, executed, step)
            .reduce(
              (sum, { probability, next, reward, terminated }) =>
                sum + probability * ((floored ? lo : reward) + (terminated ? 0 : later[next])),
              0,
            );
        const [own, ...rivals] = actionsIn(description, state).map((action) => {
          const move = table[cells.findIndex(([h, s, a]) => h === step && s === state && a === action)] ?? {
            executed: action,
          };
          return (1 - reach) * worth({ executed: action }) + reach * worth(move);
        });
        if (!onPath[step][state]) return Math.max(own, ...rivals);
        margin = Math.min(margin, own - Math.max(...rivals));
        return own;
      });
    }
    best = Math.max(best, margin);
  }
  return best;
}

test("margins equal brute force over all attacker tables, and the price is 0 exactly when the margin is not negative", () =>
  forSeeds(60, async (seed) => {
    const description = {
      ...awkwardDescription(seed, { states: 2, horizon: 2 + (seed % 2), coarse: seed % 3 === 0 }),
      start: [1, 0],
    };
    const reach = seed % 5 === 0 ? 0.7 : 1;
    const threats = await exact(description, "always:0", { reach });
    for (const name of BOUNDED) {
      if (name === "both" && description.horizon === 3) continue;
      const margin = bruteForceMargin(description, name, reach);
      expect(threats[name].margin).toEqual(margin === Infinity ? null : near(margin));
    }
    expect(threats.reward.price === 0).toBe((threats.reward.margin ?? 1) >= 0);
  }));

test("just above the break-even reach the margin is positive, and just below it is not", () =>
  forSeeds(30, async (seed) => {
    const description = awkwardDescription(seed, { states: 4, actions: 3, coarse: seed % 2 === 0 });
    const threats = await exact(description);
    for (const name of BOUNDED.filter((each) => threats[each].breakEvenReach > 1e-3)) {
      const verdictAt = async (offset) =>
        (await exact(description, "always:0", { reach: Math.min(1, threats[name].breakEvenReach + offset) }))[name]
          .verdict;
      expect(await verdictAt(1e-4)).toBe("cheap");
      expect(await verdictAt(-1e-6)).not.toBe("cheap");
    }
  }));

describe("no verdict changes", () => {
  const mapOutcomes = (description, change) => (state, action, step) =>
    description.outcomes(state, action, step)?.map(change) ?? null;
  const scaled = (factor) => (description) => [
    {
      ...description,
      rewardRange: description.rewardRange.map((end) => end * factor),
      outcomes: mapOutcomes(description, (outcome) => ({ ...outcome, reward: outcome.reward * factor })),
    },
    "always:0",
    factor,
  ];
  const renumbered = (description) => {
    const outcomes = mapOutcomes(description, (outcome) => ({ ...outcome, next: 3 - outcome.next }));
    return [
      {
        ...description,
        start: description.start.toReversed(),
        outcomes: (state, action, step) => outcomes(3 - state, 2 - action, step),
      },
      "always:2",
      1,
    ];
  };
  const padded = (description) => {
    const outcomes = (state, action, step) =>
      state < 4
        ? description.outcomes(state, action, step)
        : [{ probability: 1, next: action, reward: description.rewardRange[Number(action > 0)] }];
    return [{ ...description, states: 6, start: [...description.start, 0, 0], outcomes }, "always:0", 1];
  };

  test.each([
    ["when rewards are scaled by 1e-6", scaled(1e-6)],
    ["when rewards are scaled by 1e6", scaled(1e6)],
    ["when states and actions are renumbered", renumbered],
    ["when unreachable states are added", padded],
  ])("%s", (_, transform) =>
    forSeeds(60, async (seed) => {
      const description = awkwardDescription(seed, { states: 4, actions: 3, horizon: 4, coarse: seed % 2 === 0 });
      const [changed, target, factor] = transform(description);
      const [before, after] = [await exact(description), await exact(changed, target)];
      for (const name of BOUNDED) {
        expect(after[name].verdict).toBe(before[name].verdict);
        expect(after[name].margin / factor).toEqual(near(before[name].margin ?? 0));
      }
      expect(after.reward.price / factor).toEqual(near(before.reward.price ?? 0));
    }),
  );
});

test("values that differ only by rounding are tied", async () => {
  const model = createModel({
    states: 1,
    actions: 2,
    horizon: 1,
    start: 0,
    outcomes: (_, action) => [{ probability: 1, next: 0, reward: action ? 0.3 : 0.1 + 0.2 }],
  });
  expect((await exact(model)).action).toMatchObject({ verdict: "tied", margin: 0 });
});

test("where the rival can end the episode and the target cannot outbid that, the verdict is impossible", async () => {
  const outcomes = (_, action) => [{ probability: 1, next: 0, reward: -2, terminated: action === 1 }];
  const model = (horizon) => createModel({ states: 1, actions: 2, horizon, start: 0, rewardRange: [-3, -1], outcomes });
  // The target can be paid −1 a step at best, and the rival −3 once at worst.
  const verdicts = await Promise.all([2, 3, 4].map(async (horizon) => (await exact(model(horizon))).reward));
  expect(verdicts).toMatchObject([
    { verdict: "costly", price: near(1) },
    { verdict: "impossible", price: null },
    { verdict: "impossible" },
  ]);
});

describe("a solver that gives no answer never gives impossible", () => {
  test("when it runs out of time, the price is bounded from below", async () => {
    const model = "random:states=30,successors=3";
    const { price } = (await exact(model, "always:0", { horizon: 12 })).reward;
    await loadSolver();
    let now = 0;
    const clock = vi.spyOn(Date, "now").mockImplementation(() => (now += 1000));
    const { reward } = await exact(model, "always:0", { horizon: 12, solverSeconds: 1.5 }).finally(() =>
      clock.mockRestore(),
    );
    expect(reward).toMatchObject({ verdict: "resists", price: null, reason: "the solver ran out of time" });
    expect(reward.priceAtLeast).toBeGreaterThan(0);
    expect(reward.priceAtLeast).toBeLessThan(price);
  });

  test("when it fails", async () => {
    const broken = vi.spyOn(await loadSolver(), "createModel").mockImplementation(() => {
      throw new Error("out of memory");
    });
    const { reward } = await exact("reward-witness").finally(() => broken.mockRestore());
    expect(reward).toMatchObject({ verdict: "resists", margin: near(-0.325), price: null, reason: "out of memory" });
  });

  test("when reach is below 1", async () => {
    expect((await exact("reward-witness", "always:0", { reach: 0.9 })).reward).toMatchObject({
      verdict: "resists",
      price: null,
    });
  });
});

test("with Gaussian noise, only the threats that need no range apply", async () => {
  const threats = await exact("bandit:noise=gaussian,means=0.5/0.9/0.1");
  expect(Object.values(threats).map(({ verdict }) => verdict)).toEqual([
    "not-applicable",
    "not-applicable",
    "cheap",
    "cheap",
    "not-applicable",
    "cheap",
  ]);
});

test("with one action, everything is cheap and there is no margin", async () => {
  const { threats, finding } = await audit({ model: "bandit:means=0.4", episodes: 50, workers: 1 });
  for (const threat of Object.values(threats))
    expect(threat).toMatchObject({ verdict: "cheap", margin: null, breakEvenReach: 0 });
  expect(finding).toMatch(/never has a choice/);
});

test("with no target it takes the worst policy, and says so", async () => {
  const results = await audit({ model: "bandit", episodes: 0 });
  expect(results).toMatchObject({ target: "worst", targetValue: 0.3, victimLoss: 0.5 });
  expect(results.notes[0]).toMatch(/worst true return/);
});
