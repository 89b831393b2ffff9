import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { InputError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { PACKAGE_ROOT } from '../../base/product.js';
import { readBytes } from '../text.js';
import { refuse, type Sheet } from './sheet.js';
import type { WorkbookReply } from './workbook-process.js';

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
