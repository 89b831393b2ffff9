import type { Json } from '@duckdb/node-api';
import { numberInFull } from '../../files/csv.js';
import { table } from '../../reports/terminal.js';
import { type QueryRows, rowObject } from '../../store/database.js';
import { writeOut } from '../output.js';

/** The answer's chunks, cut off at `limit` rows. If that leaves rows out, it says so on stderr. */
async function* upTo({ chunks }: QueryRows, limit: number): AsyncGenerator<Json[][]> {
  let left = limit;
  for await (const chunk of chunks) {
    if (left > 0) yield chunk.slice(0, left);
    left -= chunk.length;
    if (left < 0) return console.error(`Only the first ${limit} rows are shown; raise --limit for more.`);
  }
}

export async function printRowsAsJson(answer: QueryRows, limit: number): Promise<void> {
  let opening = '[';
  for await (const chunk of upTo(answer, limit)) {
    const rows = chunk.map((row) => `\n  ${JSON.stringify(rowObject(answer.columns, row))}`);
    if (!(await writeOut(opening + rows.join(',')))) return;
    opening = ',';
  }
  await writeOut(opening === '[' ? '[]\n' : '\n]\n');
}

export async function printRowsAsTable(answer: QueryRows, limit: number): Promise<void> {
  const rows: Json[][] = [];
  for await (const chunk of upTo(answer, limit)) rows.push(...chunk);
  const align = answer.columns.map((_, column) => (rows.some((row) => typeof row[column] === 'number') ? 'r' : 'l'));
  const cells = rows.map((row) => row.map(cell));
  await writeOut(`${table(align.join(''), answer.columns, cells)}\n`);
}

function cell(value: Json): string {
  if (typeof value === 'number') return numberInFull(value);
  const text = typeof value === 'string' ? value : value === null ? 'NULL' : JSON.stringify(value);
  // A terminal would obey control characters.
  return text.replace(/(?!\n)\p{Cc}/gu, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
