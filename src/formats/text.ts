import { InputError } from "../errors.ts";

export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("it is not UTF-8 text; save it with that encoding");
  }
}
