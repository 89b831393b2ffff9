/** What a write gives once the reader has gone: EOF is the word on Windows, and ECONNRESET that of a socket. */
const CLOSED = ['EPIPE', 'EOF', 'ECONNRESET'];

const seen = new WeakSet<object>();

/** Whether an error only means that a reader of our output, such as `head`, has stopped listening. */
export const isClosedPipe = (error: unknown): boolean => seen.has(Object(error));

/** The command carries on unheard, so that it still stores its run, writes its files and gives its exit status. */
export function outliveReaders(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (!CLOSED.includes(error.code ?? '')) throw error;
      seen.add(error);
    });
    // What a thread prints is piped here, and the thread would wait for ever for it to be read.
    stream.on('unpipe', (source: NodeJS.ReadableStream) => source.resume());
  }
}
