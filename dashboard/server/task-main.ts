// A child process of the server, which does one task at a time.
import { InputError, messageOf, RunError } from '../../sim/base/errors.js';
import { readFromCopies } from '../../sim/files/file-copies.js';
import { offerOnly } from '../../sim/plugins/open.js';
import type { TaskContext } from './tasks/context.js';
import { type Order, type Reply, TASKS } from './tasks/index.js';

const MEMORY_CHECK_MILLISECONDS = 10;

const reply = (message: Reply, sent: () => void = () => {}): unknown => process.send?.(message, sent);

/** A plain exit would wait for DuckDB's threads. */
const die = (): unknown => process.kill(process.pid, 'SIGKILL');

function watchMemory(megabytes: number): NodeJS.Timeout {
  return setInterval(() => {
    if (process.memoryUsage.rss() < megabytes * 1e6) return;
    reply({ failure: `the work was stopped: it passed the memory limit of ${megabytes} MB`, badInput: false }, die);
  }, MEMORY_CHECK_MILLISECONDS);
}

let stopper = new AbortController();

process.on('message', async (order: Order) => {
  if (order === 'stop') return stopper.abort();
  stopper = new AbortController();
  const context: TaskContext = { signal: stopper.signal, progress: (progress, total) => reply({ progress, total }) };
  const watch = order.megabytes === undefined ? undefined : watchMemory(order.megabytes);
  try {
    offerOnly(order.plugins);
    readFromCopies(order.copies);
    reply({ result: await Reflect.apply(TASKS[order.task], context, order.args) });
  } catch (error) {
    const known = error instanceof InputError || error instanceof RunError;
    reply({
      failure: known ? error.message : `${order.task} failed: ${messageOf(error)}`,
      badInput: error instanceof InputError,
    });
  } finally {
    clearInterval(watch);
  }
});

// Ctrl-C reaches every process of the terminal, but the server decides how its children stop.
process.on('SIGINT', () => {});
process.on('disconnect', die);
if (!process.connected) die();
