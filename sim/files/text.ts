import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import nodeModule from 'node:module';
import { InputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { withCommas } from '../base/numbers.js';
import { orFailure } from '../base/system-errors.js';
import { copyOr } from './file-copies.js';

const CHUNK_BYTES = 65_536;
/** Where Unicode's signs for the first 32 characters start. */
const CONTROL_PICTURES = 0x2400;

/** Loads a package at the moment that a file needs it, so that it costs other commands nothing. */
export function onDemand<Library>(name: string): Library {
  return nodeModule.createRequire(import.meta.url)(name);
}

export const readBytes = (file: string): Buffer => copyOr(file, () => readFromDisk(file));

function readFromDisk(file: string): Buffer {
  return orFailure(InputError, `cannot read ${file}`, () => {
    const descriptor = openSync(file, 'r');
    try {
      return readUpToLimit(descriptor);
    } finally {
      closeSync(descriptor);
    }
  });
}

/** In pieces, because a pipe has no size to ask for. */
function readUpToLimit(descriptor: number): Buffer {
  const chunks: Buffer[] = [];
  for (let total = 0; total <= LIMITS.fileBytes; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const count = readSync(descriptor, chunk);
    if (count === 0) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, count));
    total += count;
  }
  throw new Error(`it is over ${withCommas(LIMITS.fileBytes)} bytes`);
}

/** UTF-8, UTF-16 or else Windows-1252. Every line ends in `\n`. */
export function readText(file: string): string {
  const text = decode(readBytes(file));
  if (/\0|^PK\p{Cc}{2}/u.test(text)) throw new InputError(`cannot read ${file}: it is not text`);
  return text.replace(/\r\n?/g, '\n');
}

/** Makes alike what looks alike: an accented letter has one spelling, and a space pasted from a page is a plain one. */
export function asTyped(text: string): string {
  return text.normalize().replace(/[\u00a0\u202f]/g, ' ');
}

/** With a sign such as ␛ for each control character, which a terminal would obey. Tabs and line breaks stay. */
export function visible(text: string): string {
  const signOf = (control: string): string =>
    control < ' ' ? String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)) : '\ufffd';
  return text.replace(/\r\n?/g, '\n').replace(/[^\P{Cc}\t\n]/gu, signOf);
}

function decode(bytes: Buffer): string {
  // UTF-16 starts with a byte-order mark, or else with a character of which one byte is zero.
  const isWide = /^(fffe|feff|00|..00)/.test(bytes.toString('hex', 0, 2));
  const encoding = isWide ? 'utf-16' : isUtf8(bytes) ? undefined : 'windows-1252';
  if (encoding === undefined) return new TextDecoder().decode(bytes);
  return onDemand<typeof import('iconv-lite')>('iconv-lite').decode(bytes, encoding);
}
