import { totalmem } from 'node:os';
import { join } from 'node:path';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError, messageOf, RunError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { parseWhole, withCommas } from '../base/numbers.js';
import { PACKAGE_ROOT } from '../base/product.js';
import { admit } from './bundles.js';
import { BARE, BEATS, GAME, heartbeat, markOf, NO_GAME, OURS, RUNNING } from './heartbeat.js';
import type { Bundle, Plugin } from './plugin.js';

const SECONDS = 'BALANCELAB_PLUGIN_SECONDS';
const MEGABYTES = 'BALANCELAB_PLUGIN_MEGABYTES';

const TICK_MILLISECONDS = 20;
/** A longer gap between ticks means that the whole process was held up, which is no fault of a plugin's. */
const LONGEST_TICK_MILLISECONDS = 250;
/** The share of the machine's memory at which plugins are stopped, whatever the limit. */
const MOST_OF_THE_MACHINE = 0.75;

/** A bare game is stopped sooner, since it is then played again guarded, under the full limit. */
const SHARE_OF_TIME_WHEN_BARE = 1 / 3;

/** Why a thread was stopped, or died, and where. */
export interface Stoppage {
  /** None, if it was loading a plugin or setting up. */
  readonly game: number | undefined;
  readonly reason: string;
  /** If so, the reason is only a guess. */
  readonly bare: boolean;
}

function setting(name: string, fallback: number): number {
  const text = process.env[name];
  return text === undefined ? fallback : parseWhole(name, text, 1, 1e7);
}

const megabytesInUse = (): number => process.memoryUsage.rss() / 1e6;

/**
 * Watches threads that run plugins. Time counts only while one call stays inside a plugin's code, so a long game or a
 * deep search of ours is never stopped. Memory is the whole process's, since a thread's own limit ignores typed arrays.
 */
export class Watchdog {
  private readonly seconds = setting(SECONDS, LIMITS.pluginSeconds);
  private readonly megabytes = setting(MEGABYTES, LIMITS.pluginMegabytes);
  private readonly ceiling: number;

  constructor(
    private readonly plugins: readonly Plugin[],
    threads: number,
  ) {
    const machine = Math.min(totalmem(), process.constrainedMemory() || Infinity) / 1e6;
    const allowed = threads * (this.megabytes + LIMITS.megabytesToPlay);
    this.ceiling = Math.min(megabytesInUse() + allowed, MOST_OF_THE_MACHINE * machine);
  }

  /** Calls `stop` once if the thread with this heartbeat must be ended. Gives a function that ends the watch. */
  watch(beat: Float64Array, stop: (stoppage: Stoppage) => void): () => void {
    let call = { beats: -1, game: NO_GAME, milliseconds: 0, megabytes: 0 };
    let lastTick = performance.now();
    const timer = setInterval(() => {
      const [now, megabytes, seen] = [performance.now(), megabytesInUse(), beat.slice()];
      const elapsed = Math.min(now - lastTick, LONGEST_TICK_MILLISECONDS);
      lastTick = now;
      const [beats, game] = [seen[BEATS], seen[GAME]];
      if (beats !== call.beats || game !== call.game) call = { beats, game, milliseconds: 0, megabytes };
      else if (seen[RUNNING] === OURS) call.megabytes = megabytes;
      else call.milliseconds += elapsed;
      const full = megabytes > this.ceiling || megabytes - call.megabytes > this.megabytes;
      const allowed = 1000 * this.seconds * (seen[BARE] ? SHARE_OF_TIME_WHEN_BARE : 1);
      if (seen[RUNNING] === OURS || !(full || call.milliseconds > allowed)) return;
      clearInterval(timer);
      stop(this.stoppage(seen, full ? this.outOfMemory() : this.outOfTime()));
    }, TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }

  /** Explains a thread that died of its own accord. */
  explainDeath(beat: Float64Array, error: unknown): Stoppage {
    const heapIsFull = (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_WORKER_OUT_OF_MEMORY';
    return this.stoppage(beat, heapIsFull ? 'it ran out of memory' : `its thread ended: ${messageOf(error)}`);
  }

  private stoppage(beat: Float64Array, cause: string): Stoppage {
    const running = this.plugins.filter((plugin) => markOf(plugin) === beat[RUNNING]);
    const files = (running.length > 0 ? running : this.plugins).map(({ file }) => file).join(' or ');
    return {
      game: beat[GAME] === NO_GAME ? undefined : beat[GAME],
      reason: `${files}: ${cause}`,
      bare: beat[BARE] === 1,
    };
  }

  private outOfTime(): string {
    return `it seems to loop for ever: one call took over ${this.seconds} s (${SECONDS} sets the limit)`;
  }

  private outOfMemory(): string {
    return `it ran out of memory (${MEGABYTES} sets the limit, now ${withCommas(this.megabytes)} MB a thread)`;
  }
}

type Message =
  | { readonly beat: Float64Array }
  | { readonly result: unknown }
  | { readonly failure: string; readonly badInput: boolean };

/** Does one job with some plugins in a thread of its own, which is stopped if they hang or eat memory. */
export function inWatchedThread<Result>(script: string, bundles: readonly Bundle[], job: unknown): Promise<Result> {
  const watchdog = new Watchdog(bundles, 1);
  const thread = new Worker(join(PACKAGE_ROOT, 'dist', script), { workerData: { bundles, job }, execArgv: [] });
  let [watched, unwatch] = [heartbeat as Float64Array, (): void => {}];
  let result: Result;
  return new Promise<Result>((resolve, reject) => {
    const stop = ({ game, reason }: Stoppage): void =>
      reject(new RunError(game === undefined ? reason : `game ${game} failed: ${reason}`));
    thread.on('message', (message: Message) => {
      if ('beat' in message) [watched, unwatch] = [message.beat, watchdog.watch(message.beat, stop)];
      else if ('result' in message) result = message.result as Result;
      else reject(new (message.badInput ? InputError : RunError)(message.failure));
    });
    thread.on('error', (error) => stop(watchdog.explainDeath(watched, error)));
    thread.on('exit', (status) => {
      if (result !== undefined) resolve(result);
      else stop(watchdog.explainDeath(watched, `exit status ${status}`));
    });
  }).finally(() => {
    unwatch();
    return thread.terminate();
  });
}

/** The other end of `inWatchedThread`: all that its script has to call. The work must give something. */
export async function serveJob<Job>(work: (job: Job, bundles: readonly Bundle[]) => Promise<object>): Promise<void> {
  const post = (message: Message): void => parentPort?.postMessage(message);
  post({ beat: heartbeat });
  try {
    admit(workerData.bundles);
    post({ result: await work(workerData.job, workerData.bundles) });
  } catch (error) {
    post({ failure: messageOf(error), badInput: error instanceof InputError });
  }
}
