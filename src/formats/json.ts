import JSON5 from "json5";
import { InputError, messageOf } from "../errors.ts";

/** Reads JSON, and also what Python and people write for it: NaN, comments, trailing commas. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Many times slower, but it lets a NaN be refused by state and action, and gives a real fault its line.
    try {
      return JSON5.parse(text);
    } catch (error) {
      throw new InputError(`not valid JSON: ${messageOf(error).replace("JSON5: ", "")}`);
    }
  }
}
