import { totalmem } from 'node:os';
import { messageOf } from '../../engine/errors.js';
import { LIMITS } from '../limits.js';
import { parseWhole, withCommas } from '../numbers.js';
import type { Plugin } from './plugin.js';
import { BEATS, GAME, markOf, NO_GAME, OURS, RUNNING } from './pulse.js';

const SECONDS = 'BALANCELAB_PLUGIN_SECONDS';
const MEGABYTES = 'BALANCELAB_PLUGIN_MEGABYTES';

const TICK_MILLISECONDS = 20;
/** A longer gap between ticks means that the whole process was held up, which is no fault of a plugin's. */
const LONGEST_TICK_MILLISECONDS = 250;
/** The share of the machine's memory at which plugins are stopped, whatever the limit. */
const MOST_OF_THE_MACHINE = 0.75;

/** Why a thread was stopped, or died, and where. */
export interface Stoppage {
  /** None, if it was loading a plugin or setting up. */
  readonly game: number | undefined;
  readonly reason: string;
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

  /** Calls `stop` once if the thread with this pulse must be ended. Gives a function that ends the watch. */
  watch(pulse: Float64Array, stop: (stoppage: Stoppage) => void): () => void {
    let call = { beats: -1, milliseconds: 0, megabytes: 0 };
    let lastTick = performance.now();
    const timer = setInterval(() => {
      const [now, megabytes, seen] = [performance.now(), megabytesInUse(), pulse.slice()];
      const elapsed = Math.min(now - lastTick, LONGEST_TICK_MILLISECONDS);
      lastTick = now;
      if (seen[BEATS] !== call.beats) call = { beats: seen[BEATS], milliseconds: 0, megabytes };
      else if (seen[RUNNING] === OURS) call.megabytes = megabytes;
      else call.milliseconds += elapsed;
      const full = megabytes > this.ceiling || megabytes - call.megabytes > this.megabytes;
      if (seen[RUNNING] === OURS || !(full || call.milliseconds > 1000 * this.seconds)) return;
      clearInterval(timer);
      stop(this.stoppage(seen, full ? this.outOfMemory() : this.outOfTime()));
    }, TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }

  /** Explains a thread that died of its own accord. */
  inquest(pulse: Float64Array, error: unknown): Stoppage {
    const heapIsFull = (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_WORKER_OUT_OF_MEMORY';
    return this.stoppage(pulse, heapIsFull ? 'it ran out of memory' : `its thread ended: ${messageOf(error)}`);
  }

  private stoppage(pulse: Float64Array, cause: string): Stoppage {
    const running = this.plugins.filter((plugin) => markOf(plugin) === pulse[RUNNING]);
    const files = (running.length > 0 ? running : this.plugins).map(({ file }) => file).join(' or ');
    return { game: pulse[GAME] === NO_GAME ? undefined : pulse[GAME], reason: `${files}: ${cause}` };
  }

  private outOfTime(): string {
    return `it seems to loop for ever: one call took over ${this.seconds} s (${SECONDS} sets the limit)`;
  }

  private outOfMemory(): string {
    return `it ran out of memory (${MEGABYTES} sets the limit, now ${withCommas(this.megabytes)} MB a thread)`;
  }
}
