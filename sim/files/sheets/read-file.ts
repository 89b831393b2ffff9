// From a CSV file or a workbook to sheets of cells.

import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import type { CsvError, Info, Options } from 'csv-parse/sync';
import { InputError, refuse } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { PACKAGE_ROOT } from '../../base/product.js';
import { loose } from '../../base/suggestions.js';
import { onDemand, readBytes, readText } from '../text.js';
import { checkSize, formatOf, type Row, type Sheet, tidy } from './sheet.js';
import type { WorkbookReply } from './workbook-process.js';

const SEPARATORS = [',', ';', '\t', '|'];
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*\n/i;
const LINES_TO_JUDGE_BY = 100;
const CELLS_TO_COUNT = LIMITS.table.columns + 1;

/** Text that a spreadsheet would run as a formula, and any apostrophes that already stand before it. */
export const NEEDS_APOSTROPHE = /^'*[=+\-@]/;

const QUOTE_FAULTS: Readonly<Record<string, string>> = {
  CSV_QUOTE_NOT_CLOSED: 'a double quote is not closed',
  CSV_NON_TRIMABLE_CHAR_AFTER_CLOSING_QUOTE: 'text follows a closing quote; inside quotes, write a quote as ""',
};

/** Reads CSV or TSV. `headings` are the loosely spelt words that a header may have, which tell its separator. */
export function readCsv(file: string, headings: ReadonlySet<string>): Sheet {
  const text = readText(file);
  const declared = SEPARATOR_LINE.exec(text);
  if (declared?.[1] === '"') refuse(`${file}:1`, 'a double quote cannot separate cells');
  // The line stays, empty, so that the others keep their numbers.
  const lines = withoutEmptyEnd(text.replace(SEPARATOR_LINE, '\n').split('\n'));
  checkSize(file, lines.length, 0);
  const delimiter = declared?.[1] ?? separatorOf(file, lines.slice(0, LINES_TO_JUDGE_BY), headings);

  const rows: Row[] = [];
  let line = 1;
  const options: Options = {
    delimiter,
    record_delimiter: '\n',
    trim: true,
    relax_quotes: true,
    relax_column_count: true,
    on_record(record: string[], { lines: last }: Info) {
      rows.push({ cells: record.map(cellOf), where: `${file}:${line}` });
      line = last + 1;
      return null;
    },
  };
  // Before parsing, as one line of separators can be millions of cells.
  for (const [place, each] of lines.entries())
    checkSize(`${file}:${place + 1}`, 0, each.replace(/"[^"]*"/g, '').split(delimiter, CELLS_TO_COUNT).length);
  try {
    onDemand<typeof import('csv-parse/sync')>('csv-parse/sync').parse(lines.join('\n'), options);
  } catch (error) {
    const { code, message } = error as CsvError;
    if (!/^CSV_|^INVALID_/.test(code)) throw error;
    refuse(`${file}:${line}`, QUOTE_FAULTS[code] ?? message);
  }
  return { file, where: file, rows };
}

/** A spreadsheet may save every row that was ever formatted. */
function withoutEmptyEnd(lines: string[]): string[] {
  return lines.slice(0, lines.findLastIndex((line) => /[^\s,;]/.test(line)) + 1);
}

/** The one that splits some line into the most headings. */
function separatorOf(file: string, lines: readonly string[], headings: ReadonlySet<string>): string {
  const score = (separator: string): number =>
    Math.max(
      ...lines.map((line) => {
        const cells = line.split(separator, CELLS_TO_COUNT);
        return cells.length < 2 ? 0 : cells.filter((cell) => headings.has(loose(cell))).length;
      }),
    );
  const usual = formatOf(file) === '.csv' ? ',' : '\t';
  return SEPARATORS.reduce((best, each) => (score(each) > score(best) ? each : best), usual);
}

/** Takes off the guards that keep text as text in a spreadsheet: `'=x` and `="2-3"`. */
function cellOf(field: string): string {
  const text = tidy(field);
  if (text.startsWith("'") && NEEDS_APOSTROPHE.test(text)) return text.slice(1);
  return /^="([^"]*)"$/.exec(text)?.[1] ?? text;
}

/** Of the memory allowed. Left to itself, V8 would let garbage fill the rest. */
const HEAP_SHARE = 0.6;

/** A study plans from one file many times over. */
const lastRead = new Map<string, { readonly bytes: Buffer; readonly sheets: Sheet[] }>();

/** Reads a workbook in a process of its own, which bounds the time and memory that a file can take. */
export function readWorkbook(file: string): Sheet[] {
  const bytes = readBytes(file);
  if (bytes.length === 0) refuse(file, 'is empty');
  const known = lastRead.get(file);
  if (known?.bytes.equals(bytes)) return known.sheets;

  const { megabytes, seconds } = LIMITS.workbook;
  const script = join(PACKAGE_ROOT, 'dist', 'read-workbook.js');
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    [`--max-old-space-size=${megabytes * HEAP_SHARE}`, script, file],
    { input: bytes, encoding: 'utf8', maxBuffer: Infinity, timeout: seconds * 1000, windowsHide: true },
  );
  if (/out of memory/.test(stderr)) refuse(file, `reading it takes over ${megabytes} MB`);
  if ((error as NodeJS.ErrnoException)?.code === 'ETIMEDOUT') refuse(file, `reading it takes over ${seconds} s`);
  if (status !== 0) refuse(file, `the reader of workbooks stopped: ${error?.message ?? (stderr || 'it was ended')}`);
  const reply: WorkbookReply = JSON.parse(stdout);
  if ('fault' in reply) throw new InputError(reply.fault);
  lastRead.set(file, { bytes, sheets: reply.sheets });
  return reply.sheets;
}
