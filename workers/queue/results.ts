// A reply as bytes: a line of JSON and then the columns, compressed. Gzip's checksum catches damage.
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import * as z from 'zod';
import { messageOf, RunError } from '../../sim/base/errors.js';
import type { Plan } from '../../sim/plan/plan.js';
import { type Column, type ColumnLayout, layoutOf, newColumn, seatColumn, typeOf } from '../../sim/results/columns.js';
import type { TaskReply } from '../messages.js';
import { type JobOrder, parsed } from './protocol.js';

const LONGEST_REASON = 4000;
const BYTES_BESIDE_COLUMNS = 100_000;

const headSchema = z.union([
  z.object({
    first: z.int(),
    count: z.int(),
    milliseconds: z.number().min(0),
    warning: z.string().optional(),
    types: z.array(z.enum(['uint8', 'int16', 'int32', 'float64'])),
  }),
  z.object({ failure: z.object({ game: z.int().optional(), reason: z.string(), badInput: z.boolean().optional() }) }),
]);

const bytesOf = (column: Column): Uint8Array => new Uint8Array(column.buffer, column.byteOffset, column.byteLength);

export function encodeResult(reply: TaskReply): Promise<Buffer> {
  const zip = (head: z.infer<typeof headSchema>, columns: readonly Column[]): Promise<Buffer> => {
    const bytes = Buffer.concat([Buffer.from(`${JSON.stringify(head)}\n`), ...columns.map(bytesOf)]);
    // Dice leave no long repeats to search for.
    return promisify(gzip)(bytes, { strategy: constants.Z_RLE, chunkSize: 2 ** 18 });
  };
  if ('failure' in reply) {
    return zip({ failure: { ...reply.failure, reason: reply.failure.reason.slice(0, LONGEST_REASON) } }, []);
  }
  const { first, count } = reply.batch;
  const { milliseconds, warning } = reply;
  const columns = Object.values(reply.batch.columns);
  return zip({ first, count, milliseconds, warning, types: columns.map(typeOf) }, columns);
}

/** Gives a function that opens the replies to a plan's orders, and refuses any that is not what was ordered. */
export function resultDecoderFor(
  plan: Plan,
): (parcel: Buffer, order: Pick<JobOrder, 'first' | 'count'>) => Promise<TaskReply> {
  const entrantColumns = new Set(Array.from({ length: plan.seats }, (_, seat) => seatColumn('entrant', seat)));
  const layout = layoutOf(plan).map((column) => {
    if (entrantColumns.has(column.name)) return { ...column, codes: plan.entrants.length };
    return { ...column, codes: column.name === 'top' ? plan.seats + 1 : (column.categories?.length ?? column.codes) };
  });
  return (parcel, { first, count }) =>
    unpack(parcel, layout, first, count).catch((error: unknown) => {
      const games = `games ${first} to ${first + count - 1}`;
      throw new RunError(`the results of ${games} came back from the queue damaged: ${messageOf(error)}`);
    });
}

async function unpack(
  parcel: Buffer,
  layout: readonly ColumnLayout[],
  first: number,
  count: number,
): Promise<TaskReply> {
  const maxOutputLength = BYTES_BESIDE_COLUMNS + layout.length * (count + 2) * Float64Array.BYTES_PER_ELEMENT;
  const bytes = await promisify(gunzip)(parcel, { maxOutputLength, chunkSize: 2 ** 18 });
  let offset = bytes.indexOf('\n') + 1;
  const head = parsed(headSchema, bytes.toString('utf8', 0, offset));
  if (head === undefined) throw new Error('they have no heading');
  if ('failure' in head) return head;
  if (head.first !== first || head.count !== count) throw new Error('they are of other games');
  if (head.types.length !== layout.length) throw new Error('they have other columns');

  const columns = layout.map(({ name, codes }, index): [string, Column] => {
    const column = newColumn(head.types[index], count);
    bytesOf(column).set(bytes.subarray(offset, offset + column.byteLength));
    offset += column.byteLength;
    if (!isSound(column, codes)) throw new Error(`${name} has an impossible value`);
    return [name, column];
  });
  if (offset !== bytes.length) throw new Error('they are of the wrong length');
  const { milliseconds, warning } = head;
  return { batch: { first, count, columns: Object.fromEntries(columns) }, milliseconds, warning };
}

function isSound(column: Column, codes: number | undefined): boolean {
  if (column instanceof Float64Array) return codes === undefined && column.every(Number.isFinite);
  if (codes === undefined) return true;
  for (let row = 0; row < column.length; row++) if (column[row] < 0 || column[row] >= codes) return false;
  return true;
}
