// The process behind `readWorkbook`: a workbook's bytes in, its sheets out as JSON.
import { buffer } from 'node:stream/consumers';
import { InputError, messageOf } from '../../engine/errors.js';
import type { Sheet } from './sheet.js';
import { unpackWorkbook } from './unpack-workbook.js';

export type WorkbookReply = { readonly sheets: Sheet[] } | { readonly fault: string };

const file = process.argv[2];

function faultOf(error: unknown): WorkbookReply {
  if (error instanceof InputError) return { fault: error.message };
  return { fault: `${file}: it is damaged, locked with a password or not an .xlsx file (${messageOf(error)})` };
}

const reply = await unpackWorkbook(file, await buffer(process.stdin)).then((sheets) => ({ sheets }), faultOf);
process.stdout.write(JSON.stringify(reply));
