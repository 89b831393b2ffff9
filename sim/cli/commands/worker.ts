import type { Command } from 'commander';
import { PASSWORD_VARIABLE, parseAddress } from '../../../workers/queue/address.js';
import { counted } from '../../reports/format.js';
import { addWorkersFlag, type CommonFlags, dataFolder, once, withCommonFlags } from '../flags.js';
import { output } from '../output.js';
import { interruptibly, withPlayers } from '../playing.js';

const SECONDS_TO_STOP = 10;

interface WorkerFlags extends CommonFlags {
  readonly queue: string;
  readonly workers?: number;
  readonly allowPlugins?: boolean;
}

export function addWorker(program: Command): void {
  const queueHelp = `the redis:// URL to take games from; its password may be in ${PASSWORD_VARIABLE}`;
  const command = program
    .command('worker')
    .description('play the games that other machines send with --queue')
    .requiredOption('--queue <url>', queueHelp, once('--queue'))
    .option('--allow-plugins', "run designers' own games and strategies: any code that is put on the queue");
  withCommonFlags(addWorkersFlag(command), [
    'sim worker --queue redis://localhost',
    'sim worker --queue redis://localhost:6380/2 --workers 4 --allow-plugins',
  ]).action((flags: WorkerFlags) => worker(flags).finally(exitSoon));
}

async function worker(flags: WorkerFlags): Promise<void> {
  const address = parseAddress(flags.queue);
  const allowPlugins = flags.allowPlugins ?? false;
  const say = withoutRepeats();
  const served = await interruptibly((signal) => {
    signal.addEventListener('abort', dieIfStuck);
    return withPlayers({ workers: flags.workers }, async (pool) => {
      const { serveQueue } = await import('../../../workers/queue/serve-queue.js');
      const threads = counted(pool.workers, ['thread', 'threads']);
      return serveQueue(address, pool, {
        allowPlugins,
        data: dataFolder(flags),
        signal,
        onReady: () => say(`Ready to play for ${address.shown} on ${threads}. Ctrl-C stops it.`),
        onPlan: ({ game, mode }) => say(`Playing ${game} ${mode}.`),
        onWarning: (message) => say(`warning: ${message}`),
      });
    });
  });
  const [games, batches] = [counted(served.games, ['game', 'games']), counted(served.batches, ['batch', 'batches'])];
  await output(flags, { queue: address.shown, ...served }, () => `Played ${games} in ${batches}.`);
}

/** BullMQ may still be trying to reach a Redis that is gone, which would keep the process alive. */
function exitSoon(): void {
  setTimeout(() => process.exit(), 500).unref();
}

/** A thread that a plugin has blocked in the system cannot be ended, and even `process.exit` would wait for it. */
function dieIfStuck(): void {
  setTimeout(() => process.kill(process.pid, 'SIGKILL'), 1000 * SECONDS_TO_STOP).unref();
}

/** What is said may quote a job, so it is kept to one line of plain text. */
function withoutRepeats(): (message: string) => void {
  let last: string | undefined;
  return (message) => {
    if (message !== last) console.error(message.replace(/\p{Cc}+/gu, ' '));
    last = message;
  };
}
