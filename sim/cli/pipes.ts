import { fstatSync, writeFileSync } from 'node:fs';
import { systemCause } from '../plan/system-errors.js';
import { EXIT } from './failure.js';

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
