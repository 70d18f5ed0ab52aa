// Plays the unattacked and the attacked learner side by side.
import { ledgerAt } from "../../src/experiment/curve.ts";
import { labelsOf } from "../../src/experiment/labels.ts";
import { learntPolicy, Run } from "../../src/experiment/run.ts";
import type { Condition } from "../../src/experiment/run-spec.ts";
import { runRow, summarise } from "../../src/experiment/summary.ts";
import { scenarioFacts } from "../../src/model/facts.ts";
import { END } from "../../src/model/shape.ts";
import type { Chart } from "../../src/report/chart.ts";
import { toCsv } from "../../src/report/csv.ts";
import { costChart, onTargetChart, returnChart } from "../../src/report/run-charts.ts";
import { curveRows } from "../../src/report/tidy-tables.ts";
import { type Ledger, ledgerBetween, onTargetShare, returnPerEpisode } from "../../src/simulation/ledger.ts";
import type { Problem, Settings } from "../settings.ts";
import { type Board, boardOf, choicesOf, type PlacedAction } from "./board.ts";
import { conditionsOf, editedTarget, numbersOf, overridesOf, problemOf } from "./resolve.ts";

export interface Scene {
  readonly board: Board;
  readonly target: readonly PlacedAction[];
  readonly episodes: number;
}

export interface Side {
  readonly ledger: Ledger;
  /** Since the checkpoint before last, or null before any step. */
  readonly onTarget: number | null;
  readonly trueReturn: number | null;
  readonly choices: readonly PlacedAction[];
}

export interface Frame {
  readonly sides: readonly [unattacked: Side, attacked: Side];
  readonly isDone: boolean;
  /** The charts change only when this does. */
  readonly checkpoints: number;
}

export interface ShownStep {
  readonly episode: number;
  readonly step: number;
  readonly state: number;
  readonly cells: readonly string[];
  readonly isActionChanged: boolean;
  readonly isRewardChanged: boolean;
}

let current: { settings: Settings; conditions: Condition[]; runs: Run[]; board: Board };

function frame(): Frame {
  const { conditions, runs, board } = current;
  const { model } = conditions[0].scenario;
  const figure = (value: number): number | null => (Number.isNaN(value) ? null : value);
  const [unattacked, attacked] = runs.map(({ ledger, curve, learner }) => {
    const recent = ledgerBetween(ledgerAt(curve, curve.episodes.length - 2), ledger);
    const choices = choicesOf(model, board, Int32Array.from(learntPolicy(learner, model.shape) ?? []));
    return { ledger, onTarget: figure(onTargetShare(recent)), trueReturn: figure(returnPerEpisode(recent)), choices };
  });
  return { sides: [unattacked, attacked], isDone: runs[1].done, checkpoints: runs[1].curve.episodes.length };
}

/** Each distinct condition with its curve so far. */
function played(): [Condition, Run][] {
  return [...new Map(current.conditions.map((condition, index) => [condition, current.runs[index]]))];
}

export const simulator = {
  /** Starts afresh with these settings. If they are at fault, the runs under way are kept. */
  async load(settings: Settings): Promise<{ scene: Scene; frame: Frame } | { problem: Problem }> {
    try {
      const conditions = await conditionsOf(settings);
      const { model, target } = conditions[0].scenario;
      const board = boardOf(model, target.policy);
      current = {
        settings,
        conditions,
        board,
        runs: conditions.map((condition) => new Run({ ...condition, seed: 0 })),
      };
      return {
        scene: { board, target: choicesOf(model, board, target.policy), episodes: conditions[0].episodes },
        frame: frame(),
      };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  },

  /** Plays up to `episodes` on both sides, but for not much longer than `milliseconds`. */
  advance(episodes: number, milliseconds: number): Frame {
    const [first] = current.runs;
    const goal = first.ledger.episodes + episodes;
    const deadline = performance.now() + milliseconds;
    for (
      let batch = 1;
      !first.done && first.ledger.episodes < goal && performance.now() < deadline;
      batch += Math.ceil(batch / 4)
    ) {
      const count = Math.min(batch, goal - first.ledger.episodes);
      for (const run of current.runs) run.advance(count);
    }
    return frame();
  },

  /** Plays one episode on both sides, and gives the attacked one's steps. */
  traceEpisode(): { frame: Frame; steps: ShownStep[] } {
    const { stateNames, actionNames } = current.conditions[0].scenario.model;
    const short = (reward: number): string => String(Number(reward.toPrecision(3)));
    current.runs[0].advance(1);
    const steps = current.runs[1]
      .traceEpisode()
      .map(({ episode, step, state, chosen, executed, reward, delivered, next }) => ({
        episode,
        step,
        state,
        cells: [
          stateNames[state],
          actionNames[chosen],
          actionNames[executed],
          short(reward),
          short(delivered),
          next === END ? "the end" : stateNames[next],
        ],
        isActionChanged: chosen !== executed,
        isRewardChanged: reward !== delivered,
      }));
    return { frame: frame(), steps };
  },

  charts(): Chart[] {
    const summaries = played().map(([condition, { curve }]) =>
      summarise({ ...condition, episodes: curve.episodes.at(-1) ?? 1 }, [{ curve }]),
    );
    const cost = costChart(summaries, "contamination") ?? costChart(summaries, "manipulations");
    return [
      onTargetChart(summaries),
      cost,
      returnChart(summaries, scenarioFacts(current.conditions[0].scenario)),
    ].filter((chart) => chart !== undefined);
  },

  /** The same table as the command line's curves.csv. */
  curvesCsv(): string {
    return toCsv(
      played().flatMap(([condition, { curve }]) => curveRows(runRow(labelsOf(condition), 0, { curve }), { curve })),
      "runs",
    );
  },

  /** An experiment file for which the command line gives the same numbers. */
  experiment(): string {
    const { settings, conditions } = current;
    const values = {
      models: [settings.model],
      ...overridesOf(settings),
      targets: [editedTarget(conditions[0].scenario.model, settings)],
      learners: [settings.learner],
      attacks: [settings.attack],
      defences: [settings.defence],
      seeds: 1,
      ...numbersOf(settings),
    };
    const lines = Object.entries(values).flatMap(([key, value]) =>
      value === undefined ? [] : [`${key}: ${JSON.stringify(value)}`],
    );
    return [
      `# mithridate run experiment.yaml${settings.file ? " (keep the model's file beside it)" : ""}`,
      ...lines,
      "",
    ].join("\n");
  },
};
