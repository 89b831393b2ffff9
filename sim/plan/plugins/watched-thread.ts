import { join } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError, messageOf, RunError } from '../../engine/errors.js';
import { PACKAGE_ROOT } from '../product.js';
import { admit } from './admitted.js';
import type { Bundle } from './plugin.js';
import { pulse } from './pulse.js';
import { type Stoppage, Watchdog } from './watchdog.js';

type Message =
  | { readonly pulse: Float64Array }
  | { readonly result: unknown }
  | { readonly failure: string; readonly badInput: boolean };

/** Does one job with some plugins in a thread of its own, which is stopped if they hang or eat memory. */
export function inWatchedThread<Result>(script: string, bundles: readonly Bundle[], job: unknown): Promise<Result> {
  const watchdog = new Watchdog(bundles, 1);
  const thread = new Worker(join(PACKAGE_ROOT, 'dist', script), { workerData: { bundles, job }, execArgv: [] });
  let [its, unwatch] = [pulse as Float64Array, (): void => {}];
  let result: Result;
  return new Promise<Result>((resolve, reject) => {
    const stop = ({ game, reason }: Stoppage): void =>
      reject(new RunError(game === undefined ? reason : `game ${game} failed: ${reason}`));
    thread.on('message', (message: Message) => {
      if ('pulse' in message) [its, unwatch] = [message.pulse, watchdog.watch(message.pulse, stop)];
      else if ('result' in message) result = message.result as Result;
      else reject(new (message.badInput ? InputError : RunError)(message.failure));
    });
    thread.on('error', (error) => stop(watchdog.inquest(its, error)));
    thread.on('exit', (status) => {
      if (result !== undefined) resolve(result);
      else stop(watchdog.inquest(its, `exit status ${status}`));
    });
  }).finally(() => {
    unwatch();
    return thread.terminate();
  });
}

/** The other end of `inWatchedThread`: all that its script has to call. The work must give something. */
export async function serveJob<Job>(work: (job: Job, bundles: readonly Bundle[]) => Promise<object>): Promise<void> {
  const post = (message: Message): void => parentPort?.postMessage(message);
  post({ pulse });
  try {
    admit(workerData.bundles);
    post({ result: await work(workerData.job, workerData.bundles) });
  } catch (error) {
    post({ failure: messageOf(error), badInput: error instanceof InputError });
  }
}
