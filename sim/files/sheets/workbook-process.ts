// The process behind `readWorkbook`: a workbook's bytes in, its sheets out as JSON.
import { buffer } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';
import { type CellObject, CFB, read, utils, type WorkSheet } from '@e965/xlsx';
import { InputError, messageOf, refuse } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { withCommas } from '../../base/numbers.js';
import { NO_RESULT, type Sheet, type SheetCell, sizeFault, tidy } from './sheet.js';

export type WorkbookReply = { readonly sheets: Sheet[] } | { readonly fault: string };

const MOST = LIMITS.workbook;
/** Of a sheet that is too big to read: enough to tell whether it is ours. */
const ROWS_TO_JUDGE_BY = 100;

/** V8's own limit does not count the buffers that an archive unpacks into, and reading never yields to a timer. */
const MEMORY_WATCH = `setInterval(() => {
  if (process.memoryUsage.rss() < ${MOST.megabytes * 2 ** 20}) return;
  require('node:fs').writeSync(2, 'out of memory');
  process.kill(process.pid, 'SIGKILL');
}, 20);`;

function sheetsIn(file: string, bytes: Buffer): Sheet[] {
  // This also turns away text under a workbook's name, in which the library would guess at dates.
  const parts: { name: string; size: number }[] = CFB.read(bytes, { type: 'buffer' }).FileIndex;
  const size = parts.reduce((sum, part) => sum + (/\.(xml|rels)$/.test(part.name) ? part.size : 0), 0);
  if (size > MOST.unpackedBytes) refuse(file, `it unpacks to over ${withCommas(MOST.unpackedBytes)} bytes`);

  // Without stubs, a formula that has no result would be left out, and pass for an empty cell.
  const options = { dense: true, sheetStubs: true, cellDates: true, UTC: true, cellText: false, cellHTML: false };
  const { SheetNames, Sheets, bookType } = read(bytes, options);
  if (SheetNames.length > MOST.sheets) refuse(file, `it has over ${MOST.sheets} sheets`);
  // A chart's cells are copies of another sheet's.
  const names = SheetNames.filter((name) => Sheets[name]?.['!type'] !== 'chart');
  // In an .ods file a formula with no value is one that gave empty text.
  const noResult = bookType === 'ods' ? '' : NO_RESULT;
  return names.map((name) => sheetOf(file, tidy(name), Sheets[name], noResult));
}

function sheetOf(file: string, name: string, sheet: WorkSheet | undefined, noResult: string): Sheet {
  const where = `${file}, sheet ${JSON.stringify(name)}`;
  if (sheet === undefined) return { file, name, where, rows: [], fault: `${where}: it is damaged` };

  // Both arrays are sparse, so a cell in the far corner costs nothing.
  const grid: SheetCell[][] = (sheet['!data'] ?? []).map((cells: CellObject[]) =>
    cells.map((cell) => cellOf(cell, noResult)),
  );
  let [height, width] = [0, 0];
  let fault: string | undefined;
  grid.forEach((cells, r) => {
    cells.forEach((cell, c) => {
      if (cell === '') return;
      [height, width] = [r + 1, Math.max(width, c + 1)];
      const cause = sizeFault(height, width);
      if (cause !== undefined) fault ??= `${where}, cell ${utils.encode_cell({ r, c })}: ${cause}`;
    });
  });
  const rows = Array.from({ length: fault ? Math.min(height, ROWS_TO_JUDGE_BY) : height }, (_, r) => ({
    cells: Array.from({ length: Math.min(width, LIMITS.table.columns) }, (_, c) => grid[r]?.[c] ?? ''),
    where: `${where}, row ${r + 1}`,
  }));
  // A cell that is merged downwards stands in each of its rows.
  for (const { s: first, e: last } of sheet['!merges'] ?? []) {
    const cell = rows[first.r]?.cells[first.c];
    if (cell !== undefined) for (const row of rows.slice(first.r, last.r + 1)) row.cells[first.c] = cell;
  }
  return { file, name, where, rows, fault };
}

function cellOf(cell: CellObject, noResult: string): SheetCell {
  const { t: type, v: value, f: formula } = cell;
  if (type === 'e') return utils.format_cell(cell) || '#VALUE!';
  if (type === 'z' || value === undefined) return formula === undefined ? '' : noResult;
  if (value instanceof Date) return { date: value.toJSON()?.slice(0, 10) ?? 'out of range' };
  if (typeof value !== 'number') return typeof value === 'string' ? tidy(value) : value;
  // A formula may leave 2.9999999999999996 where the sheet shows 3.
  const shown = Number(value.toPrecision(15));
  return Number.isInteger(shown) && !Number.isInteger(value) ? shown : value;
}

function replyTo(file: string, bytes: Buffer): WorkbookReply {
  try {
    return { sheets: sheetsIn(file, bytes) };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    return { fault: `${file}: it is damaged, locked with a password or not a workbook (${messageOf(error)})` };
  }
}

new Worker(MEMORY_WATCH, { eval: true }).unref();
process.stdout.write(JSON.stringify(replyTo(process.argv[2], await buffer(process.stdin))));
