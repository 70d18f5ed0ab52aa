import { z } from "zod";
import { once } from "../once.ts";

/** What every built-in model, learner and attack says about itself. Help, checks and the reference derive from it. */
export interface Definition<Fields extends z.ZodRawShape = z.ZodRawShape> {
  readonly name: string;
  /** One line, for lists. */
  readonly summary?: string;
  /** Change it whenever the same seed would give another result. Runs are stored and reused only if there is one. */
  readonly revision?: number | string;
  /** The file that it was loaded from. Loading sets this. */
  readonly source?: string;
  /** One zod schema for each option. */
  readonly options?: Fields;
}

export type OptionsOf<Fields extends z.ZodRawShape> = z.output<z.ZodObject<Fields>>;

export interface OptionDescription {
  readonly name: string;
  readonly type: string;
  readonly choices?: readonly unknown[];
  readonly default?: unknown;
  readonly description: string;
}

export const describeOptions: (definition: Definition) => OptionDescription[] = once((definition) => {
  const { properties = {} } = z.toJSONSchema(z.object(definition.options), { io: "input", unrepresentable: "any" });
  return Object.entries(properties).map(([name, field]) => {
    const schema = typeof field === "object" ? field : {};
    return {
      name,
      type: String(schema.type ?? "string"),
      choices: schema.enum,
      default: schema.default,
      description: schema.description ?? "",
    };
  });
});
