import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { InputError, RunError } from '../../sim/base/errors.js';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { Refusal } from './errors.js';
import { editionInUse } from './saves/edition.js';
import type { Order, Reply, Tasks } from './tasks/index.js';

export type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

interface RunnerOptions {
  readonly atOnce: number;
  /** How many more tasks may wait their turn; the next is refused with `whenBusy`. */
  readonly waiting?: number;
  readonly whenBusy: string;
  /** Processes to start at once and use again. With none, every task has a fresh one. */
  readonly kept?: number;
  /** Whether to start the next fresh process as soon as a task ends, so that it is ready. */
  readonly spare?: boolean;
  readonly megabytes?: number;
  readonly nodeFlags?: string[];
}

interface TaskOptions {
  readonly seconds?: number;
  /** Asks the task to wind down. */
  readonly stop?: AbortSignal;
  /** Ends the task at once. */
  readonly abandon?: AbortSignal;
  onProgress?(done: number, total: number | undefined): void;
}

/** Does tasks in child processes. Unlike a thread, a process can be ended whatever native code it is in. */
export class TaskRunner {
  private readonly children = new Set<ChildProcess>();
  private readonly idle = new Set<ChildProcess>();
  private readonly queue: (() => void)[] = [];
  private busy = 0;
  private closed = false;

  constructor(private readonly options: RunnerOptions) {
    while (this.idle.size < (options.kept ?? 0)) this.idle.add(this.spawn());
  }

  async run<Name extends keyof Tasks>(
    task: Name,
    args: Parameters<Tasks[Name]>,
    options: TaskOptions = {},
  ): Promise<ResultOf<Name>> {
    const { atOnce, waiting = 0, whenBusy, kept = 0, spare, megabytes } = this.options;
    if (this.busy < atOnce) this.busy++;
    else if (this.queue.length < waiting) await new Promise<void>((resume) => this.queue.push(resume));
    else throw new Refusal(429, whenBusy);
    if (this.closed) throw new Refusal(503, 'the dashboard is closing');

    const [child = this.spawn()] = this.idle;
    this.idle.delete(child);
    const { plugins, copies } = editionInUse() ?? { plugins: [], copies: new Map() };
    try {
      return (await ask(child, { task, args, megabytes, plugins, copies }, options)) as ResultOf<Name>;
    } finally {
      if (child.connected && !child.killed && this.idle.size < kept) this.idle.add(child);
      else child.kill('SIGKILL');
      if (spare && !this.closed && this.idle.size === 0) this.idle.add(this.spawn());
      // A task that was waiting takes over this one's place.
      const next = this.queue.shift();
      if (next === undefined) this.busy--;
      else next();
    }
  }

  close(): void {
    this.closed = true;
    for (const child of this.children) child.kill('SIGKILL');
  }

  private spawn(): ChildProcess {
    const { megabytes, nodeFlags = [] } = this.options;
    const child = fork(join(PACKAGE_ROOT, 'dist', 'dashboard-task.js'), {
      // The process watches its own memory, but cannot while it is busy filling the heap.
      execArgv:
        megabytes === undefined ? nodeFlags : [...nodeFlags, `--max-old-space-size=${Math.round(megabytes / 3)}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', megabytes === undefined ? 'inherit' : 'ignore', 'ipc'],
    });
    const forget = (): void => {
      this.children.delete(child);
      this.idle.delete(child);
    };
    this.children.add(child);
    return child.on('exit', forget).on('error', forget);
  }
}

function ask(child: ChildProcess, order: Order, { seconds, stop, abandon, onProgress }: TaskOptions): Promise<unknown> {
  let cleanUp = (): void => {};
  return new Promise((resolve, reject) => {
    const end = (cause: string): void => {
      child.kill('SIGKILL');
      reject(new RunError(`the work was stopped: ${cause}`));
    };
    const onReply = (reply: Reply): void => {
      if ('progress' in reply) onProgress?.(reply.progress, reply.total);
      else if ('result' in reply) resolve(reply.result);
      else reject(reply.badInput ? new InputError(reply.failure) : new RunError(reply.failure));
    };
    const onDeath = (): void => end('its process ended, perhaps for want of memory');
    const onStop = (): unknown => child.send('stop' satisfies Order);
    const onAbandon = (): void => end('nobody is waiting for it');
    const timer = seconds === undefined ? undefined : setTimeout(end, seconds * 1000, 'it passed its time limit');
    stop?.addEventListener('abort', onStop);
    abandon?.addEventListener('abort', onAbandon);
    child.on('message', onReply).on('close', onDeath).on('error', onDeath).send(order);
    cleanUp = () => {
      clearTimeout(timer);
      stop?.removeEventListener('abort', onStop);
      abandon?.removeEventListener('abort', onAbandon);
      child.off('message', onReply).off('close', onDeath).off('error', onDeath);
    };
  }).finally(() => cleanUp());
}
