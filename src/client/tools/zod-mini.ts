import { toJSONSchema, type ZodMiniType } from 'zod/mini';

/** `zod/mini` leaves the converter out of its schemas, so it is loaded only for them. */
export const convert = (schema: unknown) => toJSONSchema(schema as ZodMiniType, { io: 'input' });
