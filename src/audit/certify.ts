import { packModel } from "../formats/packed.ts";
import { modelHash, rowOf } from "../model/model.ts";
import { expectedNext, type Values } from "../model/planning.ts";
import { type Scenario, targetPlan } from "../model/scenario.ts";
import { rewardSpan } from "../model/shape.ts";
import { THREATS } from "../model/threat.ts";
import { CERTIFICATE_FORMAT, type Certificate, checksumOf } from "../verify/certificate.ts";
import { VERSION } from "../version.ts";
import type { Price } from "./price.ts";
import type { Poisoning } from "./price-program.ts";
import type { Analysis } from "./verdicts.ts";

type Proof = Certificate["proof"];

/** Writes down a verdict with its working, for `verify` to check. */
export function certify(scenario: Scenario, analysis: Analysis): Certificate {
  const { model, target } = scenario;
  const { threat, reach, audit } = analysis;
  const certificate: Certificate = {
    certificate: CERTIFICATE_FORMAT,
    version: VERSION,
    threat,
    reach,
    verdict: audit.verdict,
    margin: audit.margin,
    price: audit.price ?? null,
    priceAtLeast: audit.priceAtLeast,
    modelHash: modelHash(model),
    checksum: "",
    target: { name: target.name, policy: Array.from(target.policy) },
    proof: proofOf(scenario, analysis),
    model: packModel(model),
  };
  return { ...certificate, checksum: checksumOf(certificate) };
}

function proofOf(scenario: Scenario, { threat, reach, audit, worstCase, price }: Analysis): Proof {
  const points = scenario.target.policy.length;
  const listed = (values: Values): number[] => Array.from(values.subarray(0, points));
  if (audit.verdict === "not-applicable") return {};
  if (!worstCase) return { values: listed(targetPlan(scenario).values), strayRewards: strayRewards(scenario, reach) };
  return {
    values: listed(worstCase.values),
    rivals: Array.from(worstCase.rivals),
    executed: THREATS[threat].actions ? Array.from(worstCase.worstActions) : undefined,
    ...(price && priceProof(price, ({ shifts, shown }) => ({ shifts: listed(shifts), values: listed(shown.values) }))),
  };
}

function priceProof(price: Price, listed: (poisoning: Poisoning) => Proof["level"]): Proof {
  if (price.verdict === "impossible") return { leadMultipliers: price.best.multipliers };
  if (price.verdict === "resists") return { priceMultipliers: price.floor?.multipliers };
  return {
    level: listed(price.cheapest),
    leading: listed(price.leading),
    priceMultipliers: price.cheapest.multipliers,
  };
}

/** By point: one reward so low that every stray action falls a whole span behind the target's. */
function strayRewards(scenario: Scenario, reach: number): number[] {
  const { model } = scenario;
  const { states, actions } = model.shape;
  const { values } = targetPlan(scenario);
  return Array.from(scenario.target.policy, (_, point) => {
    const step = Math.floor(point / states);
    let least = 0;
    for (let action = 0; action < actions; action++) {
      const row = rowOf(model, step, point % states, action);
      const wanted = values[point] - expectedNext(model, row, values, step + 1) - rewardSpan(model.shape);
      least = Math.min(least, (wanted - (1 - reach) * model.meanReward[row]) / reach);
    }
    return least;
  });
}
