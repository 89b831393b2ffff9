// What every route is made of.
import * as z from 'zod';
import { refuse } from '../../../sim/base/errors.js';
import { parseWhole } from '../../../sim/base/numbers.js';
import type { Services } from '../services.js';

export const text = z.string().min(1);

/** A query string gives one value bare, and several as a list. */
export const texts = z.union([text.transform((one) => [one]), z.array(text)]);

/** A number, or one written as on the command line: `1e6`, `250k`. */
export function whole(name: string, min: number, max = Number.MAX_SAFE_INTEGER): z.ZodType<number, string | number> {
  return z.union([z.string(), z.number()]).transform((given) => parseWhole(name, String(given), min, max));
}

export const filterFields = { strategy: text.optional(), opponent: text.optional() };

export function read<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  refuse(path.join('.') || 'the request', `${message}`);
}

/** `gone` fires if the page stops waiting. */
export type Route<Answer = unknown> = (input: unknown, services: Services, gone: AbortSignal) => Promise<Answer>;

export function route<Schema extends z.ZodType, Answer>(
  schema: Schema,
  answer: (input: z.output<Schema>, services: Services, gone: AbortSignal) => Promise<Answer> | Answer,
): Route<Answer> {
  return async (input, services, gone) => answer(read(schema, input), services, gone);
}

export const nothing = z.strictObject({});
export const run = text.optional();
