import { once } from 'node:events';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis, type RedisOptions, ReplyError } from 'ioredis';
import { messageOf, RunError } from '../../sim/base/errors.js';
import { unlessAborted } from '../backend.js';
import { PASSWORD_VARIABLE, type QueueAddress } from './address.js';
import { PREFIX } from './protocol.js';

const RETRY_MILLISECONDS = 500;
const TICK_MILLISECONDS = 500;
/** A process that is still starting up may be slow to notice an answer. */
const LEAST_SECONDS_TO_CONNECT = 10;

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [/ECONNREFUSED/, 'the connection was refused; is Redis running there?'],
  [/ENOTFOUND|EAI_AGAIN/, 'there is no such host'],
  [/NOAUTH/, `it needs a password; give it in ${PASSWORD_VARIABLE}`],
  [/WRONGPASS/, 'the user or the password is wrong'],
];

/** As ioredis has it: connect again, and send the command again. */
const RESEND = 2;

/** The connections to one Redis. They ride out a short break, and are given up together after a long one. */
export class RedisConnection {
  readonly redis: Redis;
  /** Rejects when the connection is given up. Commands wait for ever for a connection, so race them with `guard`. */
  readonly lost: Promise<never>;
  /** The shortest round trip seen. */
  milliseconds = Infinity;
  private readonly connections: Redis[] = [];
  private readonly ending = new AbortController();
  private lastError: unknown;

  constructor(
    readonly address: QueueAddress,
    private readonly onWarning: (message: string) => void,
  ) {
    this.lost = once(this.ending.signal, 'abort').then(() => Promise.reject(this.ending.signal.reason));
    this.lost.catch(() => {});
    this.redis = this.another();
  }

  get open(): boolean {
    return !this.ending.signal.aborted;
  }

  /** What each of BullMQ's queues and workers needs. Its check of the version calls INFO, which a user may not have. */
  get bullOptions(): { connection: Redis; prefix: string; skipVersionCheck: boolean } {
    return { connection: this.redis, prefix: PREFIX, skipVersionCheck: true };
  }

  /** Fails at the first sign of trouble. From then on, it takes `seconds` of silence. */
  async connect(seconds: number): Promise<void> {
    const { shown } = this.address;
    const wait = this.secondsToConnect();
    const fail = (error: unknown): void => this.close(`cannot reach Redis at ${shown}: ${this.causeOf(error)}`);
    const timer = setTimeout(() => fail(`no answer in ${wait} s`), 1000 * wait);
    this.redis.on('error', fail);
    // BullMQ does everything by scripts, so it is better to learn at once that they are refused.
    const tryScript = (): Promise<unknown> => this.redis.eval('return 1', 0);
    await this.guard(this.ping().then(tryScript, fail)).finally(() => clearTimeout(timer));
    this.redis.off('error', fail);

    // Ticks are counted rather than time, so that a process that was held up does not blame Redis.
    let silentTicks = 0;
    const watch = setInterval(() => {
      if (++silentTicks * TICK_MILLISECONDS <= 1000 * seconds) return;
      const cause = this.lastError === undefined ? '' : ` (${this.causeOf(this.lastError)})`;
      this.close(`lost Redis at ${shown}: no answer for ${seconds} s${cause}`);
    }, TICK_MILLISECONDS);
    this.lost.catch(() => clearInterval(watch));
    this.repeat(async () => {
      await this.ping();
      [silentTicks, this.lastError] = [0, undefined];
    });
  }

  /** A further connection, for commands that block or carry much. It opens when first used. */
  another(options: Pick<RedisOptions, 'socketTimeout'> = {}): Redis {
    const { host, port, db, username, password, secure } = this.address;
    const redis = new Redis({
      ...{ host, port, db, username, password },
      tls: secure ? { servername: isIP(host) ? undefined : host } : undefined,
      lazyConnect: true,
      connectTimeout: 1000 * this.secondsToConnect(),
      disconnectTimeout: 0,
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.open ? RETRY_MILLISECONDS : null),
      // The ready check calls INFO too. It would wait for a Redis that is still loading its keys, as this does.
      enableReadyCheck: false,
      reconnectOnError: ({ message }) => message.startsWith('LOADING') && RESEND,
      ...options,
    });
    redis.on('error', (error) => {
      this.lastError = error;
    });
    this.connections.push(redis);
    return redis;
  }

  /** Does a task again and again while the connection is open. If it fails, the connection is given up. */
  async repeat(task: () => Promise<void>, pause: number = TICK_MILLISECONDS): Promise<void> {
    try {
      while (this.open) {
        await task();
        if (pause > 0) await sleep(pause, undefined, { signal: this.ending.signal });
      }
    } catch (error) {
      this.giveUp(error);
    }
  }

  /** Its errors are fit to print, as the client's own are not: they list the command, which may hold the password. */
  async guard<T>(command: Promise<T>): Promise<T> {
    const result = await unlessAborted(command, this.ending.signal).catch((error: unknown) => {
      throw this.refusal(error);
    });
    return this.open ? (result as T) : this.lost;
  }

  /** Gives a final command a moment, but does not wait for a Redis that is gone. */
  async briefly(command: () => Promise<unknown>): Promise<void> {
    if (!this.open || this.redis.status !== 'ready') return;
    const moment = sleep(2000, undefined, { signal: this.ending.signal });
    await Promise.race([command(), moment]).catch((error) => this.warnOf(error));
  }

  /** Takes an error that BullMQ reports. It would repeat a refused command for ever, and with no pause. */
  onBullError(error: unknown): void {
    // A socket's error comes just before the status changes.
    const broken = this.redis.status !== 'ready' || (error instanceof Error && 'syscall' in error);
    if (error instanceof ReplyError) this.giveUp(error);
    else if (!broken) this.warnOf(error);
    // During a break, which is told of once, it is kept as the cause.
    else this.lastError = error;
  }

  /** For a failure that the work outlives, such as a lost lock. After closing, every command fails. */
  warnOf(error: unknown): void {
    if (this.open) this.onWarning(`Redis at ${this.address.shown}: ${this.causeOf(error)}`);
  }

  giveUp(error: unknown): void {
    this.close(this.refusal(error).message);
  }

  close(reason = 'the queue is closed'): void {
    if (!this.open) return;
    this.ending.abort(new RunError(reason));
    for (const redis of this.connections) redis.disconnect();
  }

  private secondsToConnect(): number {
    return Math.max(LEAST_SECONDS_TO_CONNECT, this.address.timeoutSeconds);
  }

  private async ping(): Promise<void> {
    const start = performance.now();
    await this.redis.ping();
    this.milliseconds = Math.min(this.milliseconds, performance.now() - start);
  }

  private refusal(error: unknown): RunError {
    if (error instanceof RunError) return error;
    return new RunError(`Redis at ${this.address.shown} failed: ${this.causeOf(error)}`);
  }

  private causeOf(error: unknown): string {
    const { password } = this.address;
    const text = messageOf(error) || `${(error as NodeJS.ErrnoException).code}`;
    return CAUSES.find(([sign]) => sign.test(text))?.[1] ?? (password ? text.replaceAll(password, '…') : text);
  }
}
