import type { z } from "zod";
import type { Definition, OptionsOf } from "../../input/definition.ts";
import type { ModelDescription, ModelOverrides } from "../description.ts";

export interface ModelDefinition<Fields extends z.ZodRawShape = z.ZodRawShape> extends Definition<Fields> {
  create(options: OptionsOf<Fields>, overrides: ModelOverrides): ModelDescription;
}

/** Types a model's options from their schemas. */
export function defineModel<Fields extends z.ZodRawShape>(
  definition: ModelDefinition<Fields>,
): ModelDefinition<Fields> {
  return definition;
}
