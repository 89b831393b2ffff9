// What a submitter and a worker share. Both ends have the same product version, so it may change between releases.
import * as z from 'zod';
import { PACKAGE_NAME, PRODUCT_VERSION } from '../../sim/plan/product.js';

export const PREFIX = PACKAGE_NAME;

/** How long Redis keeps a plan, or results, that nobody attends to. */
export const KEPT_SECONDS = 60;

/** Rows times columns in one batch. */
export const MOST_CELLS = 2 ** 21;

/** A worker listens only to the queues whose jobs it will play, so it cannot spoil the others. */
export const queueName = (plugins: boolean): string => `${PRODUCT_VERSION}${plugins ? '-plugins' : ''}`;

export const planKey = (ticket: string): string => `${PREFIX}:plan:${ticket}`;
export const inboxKeyOf = (submitter: string): string => `${PREFIX}:inbox:${submitter}`;

export const sha256 = z.string().regex(/^[0-9a-f]{64}$/);

export const orderSchema = z.object({
  submitter: z.uuid(),
  /** Names one play's copy of its plan. Once that is gone, the batch is no longer wanted. */
  ticket: z.uuid(),
  /** Of that copy, so that a worker need not fetch it again. */
  hash: sha256,
  first: z.int().min(0),
  count: z.int().min(1).max(MOST_CELLS),
});

/** The data of a job. */
export type Order = z.infer<typeof orderSchema>;

/** Gives nothing if the text is not JSON of that shape. */
export function parsed<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}
