import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import nodeModule from 'node:module';
import { InputError } from '../engine/errors.js';
import { LIMITS } from './limits.js';
import { withCommas } from './numbers.js';
import { systemCause } from './system-errors.js';

const CHUNK_BYTES = 65_536;

/** Loads a package at the moment that a file needs it, so that it costs other commands nothing. */
export function onDemand<Library>(name: string): Library {
  return nodeModule.createRequire(import.meta.url)(name);
}

export function readBytes(file: string): Buffer {
  try {
    const descriptor = openSync(file, 'r');
    try {
      return readUpToLimit(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw new InputError(`cannot read ${file}: ${systemCause(error)}`);
  }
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

/** UTF-8, UTF-16 or else Windows-1252. Every line ends in `\n`, and an accented letter has one spelling. */
export function readText(file: string): string {
  const text = decode(readBytes(file));
  if (/\0|^PK\p{Cc}{2}/u.test(text)) throw new InputError(`cannot read ${file}: it is not text`);
  return text.replace(/\r\n?/g, '\n').normalize();
}

function decode(bytes: Buffer): string {
  // Every comma, colon and line break has a zero byte in UTF-16, and in neither of the others.
  const encoding = bytes.includes(0) ? 'utf-16' : isUtf8(bytes) ? undefined : 'windows-1252';
  if (encoding === undefined) return new TextDecoder().decode(bytes);
  return onDemand<typeof import('iconv-lite')>('iconv-lite').decode(bytes, encoding);
}
