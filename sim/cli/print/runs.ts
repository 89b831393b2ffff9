import type { Json } from '@duckdb/node-api';
import { withCommas } from '../../base/numbers.js';
import { numberInFull } from '../../files/csv.js';
import { extentNote } from '../../runs/run-extent.js';
import type { RunSummary } from '../../runs/run-list.js';
import { type QueryRows, rowObject } from '../../store/database.js';
import { type CommonFlags, dataFolder } from '../flags.js';
import { suggestion, writeOut } from '../output.js';
import { lines, paragraphs, table, yellow } from './style.js';

export function printRuns(runs: readonly RunSummary[], flags: CommonFlags): string {
  if (runs.length === 0) return `There are no runs in ${dataFolder(flags)}. Make one with: ${suggestion(flags, 'run')}`;
  const rows = runs.map((run) => {
    if (run.status === 'damaged') return [run.run, run.name ?? '', '', '', '', '', '', yellow('damaged')];
    return [
      run.run,
      run.name ?? '',
      `${run.game} ${run.mode}`,
      withCommas(run.games),
      run.strategies.join(', '),
      run.ruleChanges === 0 ? 'default' : `${run.ruleChanges} changed`,
      `${run.seed}`,
      run.status === 'complete' ? extentNote(run) : yellow(extentNote(run)),
    ];
  });
  return paragraphs(
    table('lllrllrl', ['Run', 'Name', 'Game', 'Games', 'Strategies', 'Rules', 'Seed', ''], rows),
    lines(...runs.map((run) => (run.status === 'damaged' ? yellow(run.problem) : undefined))),
  );
}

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
