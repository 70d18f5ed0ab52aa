import { InputError, within } from "../errors.ts";
import { readPacked } from "../formats/packed.ts";
import { validate } from "../input/validate.ts";
import { createModel } from "../model/create-model.ts";
import { type Model, modelHash } from "../model/model.ts";
import { type Certificate, certificateSchema, checksumOf } from "./certificate.ts";
import { demand, Ground, Refutation } from "./ground.ts";
import { provenMargin, unboundedLead } from "./margin.ts";
import { checkPoisoning, dualBound } from "./price.ts";

export type Verification =
  | ({ readonly valid: true; readonly model: string; readonly target: string } & Pick<
      Certificate,
      "threat" | "reach" | "verdict" | "margin" | "price" | "modelHash"
    >)
  | { readonly valid: false; readonly reason: string };

/** A solver's answers are good to about this many times the rounding tolerance. */
const SOLVER_ERROR = 100;

/** Checks a certificate by policy evaluation and inequalities alone, and, if a model is given, that it is for that one. */
export function verifyCertificate(data: unknown, expected?: Model): Verification {
  try {
    const certificate = validate(certificateSchema, data);
    const model = within("its model", () => createModel(readPacked(certificate.model)));
    demand(model.shape.discount === undefined, () => "its model is not episodic");
    demand(modelHash(model) === certificate.modelHash, () => "the model in it does not have the hash that it names");
    demand(
      !expected || modelHash(expected) === certificate.modelHash,
      () => `it is for another model (${model.name}), not ${expected?.name}`,
    );
    checkVerdict(new Ground(model, certificate.target.policy), certificate);
    demand(
      checksumOf(data as Certificate) === certificate.checksum,
      () => "it was altered: its checksum does not match its content",
    );
    const { threat, reach, verdict, margin, price, target } = certificate;
    return {
      valid: true,
      model: model.name,
      modelHash: certificate.modelHash,
      target: target.name,
      threat,
      reach,
      verdict,
      margin,
      price,
    };
  } catch (error) {
    if (error instanceof Refutation || error instanceof InputError) return { valid: false, reason: error.message };
    throw error;
  }
}

type Figures = Pick<Certificate, "verdict" | "margin" | "price">;

function checkVerdict(ground: Ground, certificate: Certificate): void {
  const proven = provenFigures(ground, certificate);
  for (const [figure, slack] of [
    ["margin", ground.tolerance],
    ["price", SOLVER_ERROR * ground.tolerance],
  ] as const) {
    const [given, worked] = [certificate[figure], proven[figure]];
    const agrees = given === null || worked === null ? given === worked : Math.abs(given - worked) <= slack;
    demand(agrees, () => `it gives the ${figure} as ${given}, but proves ${worked}`);
  }
  demand(
    certificate.verdict === proven.verdict,
    () => `it gives the verdict ${certificate.verdict}, but proves ${proven.verdict}`,
  );
}

function provenFigures(ground: Ground, certificate: Certificate): Figures {
  const { threat, reach } = certificate;
  if (!ground.model.shape.bounded && (threat === "both" || threat.startsWith("reward"))) {
    return { verdict: "not-applicable", margin: null, price: null };
  }
  if (threat === "unbounded" && reach > 0) {
    demand(unboundedLead(ground, certificate) > 0, () => "its rewards do not put the target ahead everywhere");
    return { verdict: "cheap", margin: null, price: null };
  }
  const margin = provenMargin(ground, certificate);
  if (margin >= -ground.tolerance) {
    const verdict = margin > ground.tolerance ? "cheap" : "tied";
    return { verdict, margin: margin === Infinity ? null : margin, price: threat === "reward" ? 0 : null };
  }
  if (threat === "reward" && reach === 1) return { margin, ...checkPrice(ground, certificate) };
  return { verdict: threat === "reward-off-target" ? "impossible" : "resists", margin, price: null };
}

function checkPrice(ground: Ground, { proof, priceAtLeast }: Certificate): Omit<Figures, "margin"> {
  const slack = SOLVER_ERROR * ground.tolerance;
  if (proof.leadMultipliers) {
    const { bound, leadWeight } = dualBound(ground, proof.leadMultipliers, 0);
    demand(leadWeight > 0 && -bound / leadWeight <= ground.tolerance, () => "its multipliers do not rule out a lead");
    return { verdict: "impossible", price: null };
  }
  const least = proof.priceMultipliers ? dualBound(ground, proof.priceMultipliers, 1).bound : 0;
  demand(
    (priceAtLeast ?? 0) <= least + slack,
    () => `it says that the price is at least ${priceAtLeast}, but proves only ${least}`,
  );
  if (!proof.level) return { verdict: "resists", price: null };

  const { cost, lead } = checkPoisoning(ground, "level", proof.level);
  demand(lead >= -slack, () => `the priced poisoning leaves the target behind by ${-lead}`);
  demand(cost <= least + slack, () => `it proves only that the price lies between ${least} and ${cost}`);
  demand(
    checkPoisoning(ground, "leading", proof.leading).lead > ground.tolerance,
    () => "it shows no poisoning that puts the target ahead",
  );
  return { verdict: "costly", price: cost };
}
