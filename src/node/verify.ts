import { InputError, within } from "../errors.ts";
import { parseJson } from "../formats/json.ts";
import { decodeText } from "../formats/text.ts";
import { isRecord } from "../input/validate.ts";
import type { ModelOverrides } from "../model/description.ts";
import { type Verification, verifyCertificate } from "../verify/verify.ts";
import { readInput } from "./files.ts";
import { loadModel, type ModelInput } from "./load/scenario.ts";

export interface VerifyOptions extends ModelOverrides {
  /** The model that the certificate must be for. Without it, the certificate is checked against the one inside it. */
  readonly model?: ModelInput;
}

/** Checks a certificate, given as a file's path or its parsed contents. */
export async function verify(
  certificate: string | object,
  { model, ...overrides }: VerifyOptions = {},
): Promise<Verification> {
  const expected = model === undefined ? undefined : await loadModel(model, overrides);
  if (typeof certificate !== "string") return verifyCertificate(certificate, expected);
  const { bytes } = readInput(certificate);
  const data = within(certificate, () => parseJson(decodeText(bytes)));
  if (!isRecord(data) || !("certificate" in data || "proof" in data))
    throw new InputError(`${certificate} is not a certificate`);
  return verifyCertificate(data, expected);
}
