import { fstatSync, writeFileSync } from 'node:fs';
import { withoutPassword } from '../../workers/queue/address.js';
import { systemCause } from '../base/system-errors.js';
import { shellWord } from '../base/words.js';
import { EXIT } from './failure.js';
import type { CommonFlags } from './flags.js';

/** What a write gives once the reader has gone: EOF is the word on Windows, and ECONNRESET that of a socket. */
const CLOSED = ['EPIPE', 'EOF', 'ECONNRESET'];

/** Writes to stdout no faster than it is read. It gives false if there is no use in writing more. */
export const writeOut = (text: string): Promise<boolean> =>
  new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));

/**
 * Whatever becomes of its output, a command carries on, so that it still stores its run and writes its files. A reader
 * such as `head` may stop listening; any other loss of output is a failure.
 */
export function watchOutput(): void {
  let lost = false;
  for (const stream of [process.stdout, process.stderr]) {
    if (fstatSync(stream.fd).isFile()) writeInFull(stream);
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (lost || CLOSED.includes(error.code ?? '')) return;
      lost = true;
      console.error(`error: cannot write the output: ${systemCause(error)}`);
    });
    // What a thread prints is piped here, and the thread would wait for ever for it to be read.
    stream.on('unpipe', (source: NodeJS.ReadableStream) => source.resume());
  }
  process.on('exit', () => {
    if (lost) process.exitCode ||= EXIT.failed;
  });
}

/** Node's own stream for a file takes a short write for a whole one, and so never learns that the disk is full. */
function writeInFull(stream: NodeJS.WriteStream & { fd: number }): void {
  stream._write = (bytes, _encoding, done) => {
    try {
      writeFileSync(stream.fd, bytes);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

/** Prints a command's result: as JSON under `--json`, and otherwise as `render` words it. */
export async function output(
  flags: CommonFlags,
  result: unknown,
  render: () => Promise<string> | string,
): Promise<void> {
  if (flags.json) await printJson(result);
  else await writeOut(`${await render()}\n`);
}

/** In pieces, since the report of a large field is longer than any string can be. */
async function printJson(result: unknown): Promise<void> {
  const { stringifyChunked } = await import('@discoveryjs/json-ext');
  for (const piece of stringifyChunked(result, { space: 2, highWaterMark: 2 ** 16 }))
    if (!(await writeOut(piece))) return;
  await writeOut('\n');
}

/** How to call the program again, in the way that the user called it. */
function programName(): string {
  // Outside the checkout, `npx sim` would fetch an unrelated package.
  return process.env.npm_command === undefined ? 'sim' : 'npx balancelab';
}

/** A command to suggest, with the user's `--data` carried over. */
export function suggestion(flags: CommonFlags, ...words: string[]): string {
  const data = flags.data === undefined ? [] : ['--data', flags.data];
  return [programName(), ...[...words, ...data].map(withoutPassword).map(shellWord)].join(' ');
}
