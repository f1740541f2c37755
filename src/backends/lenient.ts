import * as z from 'zod/mini';

/**
 * Reads a value that does not fit the schema as `fallback`. It does the work of `z.catch`, which makes esbuild bundle
 * zod's JSON Schema converter, 9 kB, into every app.
 */
export function orElse<Schema extends z.ZodMiniType>(schema: Schema, fallback: z.infer<Schema>) {
  return z.transform((value: unknown): z.infer<Schema> => {
    const result = schema.safeParse(value);
    return result.success ? result.data : fallback;
  });
}

/** For a field that a server fills as it likes: a value that does not fit is read as absent. */
export const lenient = <Schema extends z.ZodMiniType>(schema: Schema) =>
  z.optional(orElse(z.optional(schema), undefined));
