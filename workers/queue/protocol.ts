// What a submitter and a worker share. Both ends have the same product version, so it may change between releases.

import { isDeepStrictEqual, promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import type { Redis } from 'ioredis';
import * as z from 'zod';
import { InputError, messageOf, RunError } from '../../sim/base/errors.js';
import { LIMITS } from '../../sim/base/limits.js';
import { PACKAGE_NAME, PRODUCT_VERSION } from '../../sim/base/product.js';
import { describePlay } from '../../sim/plan/make-plan.js';
import type { Plan } from '../../sim/plan/plan.js';
import { MOST_RECORDED } from '../../sim/plan/recording.js';
import { definitionOf } from '../../sim/plan/registry.js';
import { admit } from '../../sim/plugins/bundles.js';
import type { Bundle } from '../../sim/plugins/plugin.js';
import { type Column, holdsCodes, newColumn, typeOf } from '../../sim/results/columns.js';
import { areRecordedGames, recordedAmong, withAny } from '../../sim/results/recorded.js';
import { type ColumnLayout, layoutOf } from '../../sim/results/tables.js';
import { MOST_CELLS, type TaskReply } from '../backend.js';

export const PREFIX = PACKAGE_NAME;

/** How long Redis keeps a plan, or results, that nobody attends to. */
export const KEPT_SECONDS = 60;

/** A worker listens only to the queues whose jobs it will play, so it cannot spoil the others. */
export const queueName = (plugins: boolean): string => `${PRODUCT_VERSION}${plugins ? '-plugins' : ''}`;

export const planKey = (ticket: string): string => `${PREFIX}:plan:${ticket}`;
export const inboxKeyOf = (submitter: string): string => `${PREFIX}:inbox:${submitter}`;

const sha256 = z.string().regex(/^[0-9a-f]{64}$/);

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
export type JobOrder = z.infer<typeof orderSchema>;

/** Gives nothing if the text is not JSON of that shape. */
export function parsed<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

// Results wait in a list for each submitter, which expires. As a job's return value they would be kept as text in
// BullMQ's stream of events, which every submitter reads and which never expires.

const RESULTS_AT_ONCE = 64;
const BLOCK_SECONDS = 0.5;

export interface JobResult {
  readonly jobId: string;
  readonly payload: Buffer;
}

export async function sendResult(redis: Redis, submitter: string, { jobId, payload }: JobResult): Promise<void> {
  const key = inboxKeyOf(submitter);
  const message = Buffer.concat([Buffer.from(`${jobId}\n`), payload]);
  const outcomes = await redis.multi().rpush(key, message).expire(key, KEPT_SECONDS).exec();
  for (const [error] of outcomes ?? []) if (error !== null) throw error;
}

/** Takes the oldest results, or waits a moment for one. */
export async function receiveResults(redis: Redis, submitter: string): Promise<JobResult[]> {
  const key = inboxKeyOf(submitter);
  const [first, more] = await Promise.all([
    redis.blpopBuffer(key, BLOCK_SECONDS),
    redis.lpopBuffer(key, RESULTS_AT_ONCE),
  ]);
  return [...(first === null ? [] : [first[1]]), ...(more ?? [])].map((message) => {
    const end = message.indexOf('\n');
    return { jobId: message.toString('utf8', 0, end), payload: message.subarray(end + 1) };
  });
}

/** All that a worker needs to play a plan. */
export interface QueuedPlan {
  readonly version: string;
  readonly plan: Plan;
  readonly bundles: readonly Bundle[];
  readonly strict?: boolean;
}

const plugin = { file: z.string(), hash: sha256 };

const outline = z.object({
  version: z.string(),
  strict: z.boolean().optional(),
  bundles: z.array(z.object({ ...plugin, code: z.string() })),
  plan: z.object({
    game: z.string(),
    mode: z.string(),
    games: z.int().min(0),
    seed: z.int().min(0),
    recorded: z.int().min(0).max(MOST_RECORDED).optional(),
    seats: z.int().min(1).max(LIMITS.entrants),
    stepLimit: z.int().min(1).max(LIMITS.steps),
    entrants: z.array(z.object({ strategy: z.string(), against: z.boolean(), members: z.array(z.object({})) })).min(1),
    versions: z.object({ plugins: z.array(z.object({ ...plugin, kind: z.enum(['game', 'strategy']) })).optional() }),
  }),
});

/**
 * Reads a `QueuedPlan` that anyone may have written, and gives its plan if this worker would play it alike.
 * A plan names built-in games and strategies, and code by its hash, so nothing in it is ever opened as a file.
 */
export async function parseQueuedPlan(text: string, allowPlugins: boolean): Promise<Plan> {
  if (parsed(outline, text) === undefined) throw new RunError('the plan is malformed');
  const { version, plan, bundles }: QueuedPlan = JSON.parse(text);
  if (version !== PRODUCT_VERSION)
    throw new RunError(`it has version ${PRODUCT_VERSION} of balancelab, not ${version}`);
  if (allowPlugins) admit(bundles);
  else if (plan.versions.plugins?.length) throw new RunError('it was started without --allow-plugins');
  try {
    await checkAgainstOurCode(plan);
  } catch (error) {
    const explained = error instanceof InputError || error instanceof RunError;
    throw new RunError(`${explained ? '' : 'the plan is malformed: '}${messageOf(error)}`);
  }
  return plan;
}

async function checkAgainstOurCode(plan: Plan): Promise<void> {
  const game = await definitionOf(plan);
  if (!game.rules.schema.safeParse(plan.rules).success) throw new RunError('the rules are not valid');
  const ours = { ...plan, ...describePlay(game, plan) };
  const fingerprintOf = (each: Plan): unknown => {
    const { dice, game, strategies } = each.versions;
    const columns = layoutOf(each).map(({ name }) => name);
    const series = each.recorded && [each.description.series, each.description.clock];
    return [dice, game, plan.entrants.map(({ strategy }) => strategies[strategy]), columns, series];
  };
  if (!isDeepStrictEqual(fingerprintOf(ours), fingerprintOf(plan))) {
    throw new RunError('its dice, game or strategies are not those that the plan was made with');
  }
}

// A result's payload is a line of JSON and then the columns, compressed. Gzip's checksum catches damage.

const LONGEST_REASON = 4000;
const BYTES_BESIDE_COLUMNS = 100_000;
/** For a batch with recorded games: about the longest text that Node can hold. */
const BYTES_OF_RECORDED = 2 ** 29;

const headerSchema = z.union([
  z.object({
    first: z.int(),
    count: z.int(),
    milliseconds: z.number().min(0),
    warning: z.string().optional(),
    types: z.array(z.enum(['uint8', 'int16', 'int32', 'float64'])),
    recorded: z.unknown().optional(),
  }),
  z.object({ failure: z.object({ game: z.int().optional(), reason: z.string(), badInput: z.boolean().optional() }) }),
]);

const bytesOf = (column: Column): Uint8Array => new Uint8Array(column.buffer, column.byteOffset, column.byteLength);

export function encodeResult(reply: TaskReply): Promise<Buffer> {
  const zip = (header: z.infer<typeof headerSchema>, columns: readonly Column[]): Promise<Buffer> => {
    const bytes = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...columns.map(bytesOf)]);
    // Dice leave no long repeats to search for.
    return promisify(gzip)(bytes, { strategy: constants.Z_RLE, chunkSize: 2 ** 18 });
  };
  if ('failure' in reply) {
    return zip({ failure: { ...reply.failure, reason: reply.failure.reason.slice(0, LONGEST_REASON) } }, []);
  }
  const { first, count, recorded } = reply.batch;
  const { milliseconds, warning } = reply;
  const columns = Object.values(reply.batch.columns);
  return zip({ first, count, milliseconds, warning, types: columns.map(typeOf), recorded }, columns);
}

type Games = Pick<JobOrder, 'first' | 'count'>;

/** Gives a function that decodes the replies to a plan's orders, and refuses any that is not what was ordered. */
export function resultDecoderFor(plan: Plan): (payload: Buffer, order: Games) => Promise<TaskReply> {
  const layout = layoutOf(plan);
  return (payload, { first, count }) =>
    decode(payload, plan, layout, { first, count }).catch((error: unknown) => {
      const games = `games ${first} to ${first + count - 1}`;
      throw new RunError(`the results of ${games} came back from the queue damaged: ${messageOf(error)}`);
    });
}

async function decode(payload: Buffer, plan: Plan, layout: readonly ColumnLayout[], games: Games): Promise<TaskReply> {
  const { first, count } = games;
  const besideColumns = recordedAmong(plan, games) > 0 ? BYTES_OF_RECORDED : BYTES_BESIDE_COLUMNS;
  const maxOutputLength = besideColumns + layout.length * (count + 2) * Float64Array.BYTES_PER_ELEMENT;
  const bytes = await promisify(gunzip)(payload, { maxOutputLength, chunkSize: 2 ** 18 });
  let offset = bytes.indexOf('\n') + 1;
  const header = parsed(headerSchema, bytes.toString('utf8', 0, offset));
  if (header === undefined) throw new Error('they have no heading');
  if ('failure' in header) return header;
  if (header.first !== first || header.count !== count) throw new Error('they are of other games');
  if (header.types.length !== layout.length) throw new Error('they have other columns');

  const alwaysValued = [plan.description.length, plan.description.scoreLine].flat();
  const columns = layout.map(({ name, codes, kind }, index): [string, Column] => {
    const column = newColumn(header.types[index], count);
    bytesOf(column).set(bytes.subarray(offset, offset + column.byteLength));
    offset += column.byteLength;
    if (!isSound(column, codes, kind === 'number' && !alwaysValued.includes(name)))
      throw new Error(`${name} has an impossible value`);
    return [name, column];
  });
  if (offset !== bytes.length) throw new Error('they are of the wrong length');
  const { milliseconds, warning, recorded = [] } = header;
  if (!areRecordedGames(recorded, plan, games)) throw new Error('their series or counts are missing or impossible');
  return { batch: { first, count, columns: Object.fromEntries(columns), ...withAny(recorded) }, milliseconds, warning };
}

function isSound(column: Column, codes: number | undefined, mayLackValues: boolean): boolean {
  const isPossible = (value: number): boolean => Number.isFinite(value) || (mayLackValues && Number.isNaN(value));
  if (column instanceof Float64Array) return codes === undefined && column.every(isPossible);
  return codes === undefined || holdsCodes(column, codes);
}
