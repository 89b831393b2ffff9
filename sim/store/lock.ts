import { createHash, randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, orNothing } from '../base/errors.js';

export const LOCK_NAME = /^lock-([0-9a-f]{8})-(\d+)-[0-9a-f]{8}$/;

/** Milliseconds between touches of a lock, and the silence after which its process is taken for dead. */
const [HEARTBEAT, SILENCE] = [5000, 60_000];
const LONGEST_PAUSE = 60;
/** A run is held for as long as it is played, and a file for a moment, which is worth waiting out. */
const ATTEMPTS = { run: 5, file: 300 };

const machine = (): string => createHash('sha256').update(hostname()).digest('hex').slice(0, 8);

type Refusal = (holder: string) => Error;

/** A process id may come round again, in a container at once. */
const ours = new Set<string>();

/** An empty file that says who is writing a run, or a file beside it. A killed process leaves one that stops nobody. */
export class Lock {
  private readonly file: string;
  private readonly heartbeat: NodeJS.Timeout;

  /** For a folder that nobody else knows of yet. */
  constructor(folder: string, prefix = '') {
    this.file = join(folder, `${prefix}lock-${machine()}-${process.pid}-${randomBytes(4).toString('hex')}`);
    writeFileSync(this.file, '');
    ours.add(basename(this.file));
    // If a touch fails, the next write finds out why.
    const touch = (): void => orNothing(() => utimesSync(this.file, new Date(), new Date()));
    this.heartbeat = setInterval(touch, HEARTBEAT).unref();
  }

  /** For a run's folder. */
  static take(folder: string): Promise<Lock> {
    return Lock.contend(folder, '', ATTEMPTS.run, (holder) => inUse(folder, holder));
  }

  /** For a file that is to be read, changed and written back. */
  static takeBeside(file: string): Promise<Lock> {
    const refusal = (holder: string): Error => new Error(`process ${ownerOf(holder).pid} is still writing it`);
    return Lock.contend(dirname(file), `${basename(file)}.`, ATTEMPTS.file, refusal);
  }

  /** Each contender makes its file before it looks for others', so two can never both go on. */
  private static async contend(folder: string, prefix: string, attempts: number, refusal: Refusal): Promise<Lock> {
    for (let attempt = 1; ; attempt++) {
      const lock = new Lock(folder, prefix);
      const others = locksIn(folder, prefix).filter((file) => file !== lock.file);
      const holder = others.find(isLive);
      if (holder === undefined) {
        for (const file of others) rmSync(file, { force: true });
        return lock;
      }
      lock.release();
      if (attempt === attempts) throw refusal(holder);
      // Two that came at the same moment have both stepped back.
      await sleep(Math.random() * LONGEST_PAUSE);
    }
  }

  /** False once another process has taken this one for dead, or removed the run. */
  get held(): boolean {
    return existsSync(this.file);
  }

  release(): void {
    clearInterval(this.heartbeat);
    ours.delete(basename(this.file));
    // If it cannot be removed, it ends with this process anyway.
    orNothing(() => rmSync(this.file, { force: true }));
  }
}

export const isLocked = (folder: string): boolean => locksIn(folder).some(isLive);

export function refuseIfLocked(folder: string): void {
  const holder = locksIn(folder).find(isLive);
  if (holder !== undefined) throw inUse(folder, holder);
}

function locksIn(folder: string, prefix = ''): string[] {
  const isLock = (name: string): boolean => name.startsWith(prefix) && LOCK_NAME.test(name.slice(prefix.length));
  return readdirSync(folder).flatMap((name) => (isLock(name) ? [join(folder, name)] : []));
}

function ownerOf(file: string): { here: boolean; pid: number } {
  const [, where, pid] = LOCK_NAME.exec(file.slice(file.lastIndexOf('lock-'))) ?? [];
  return { here: where === machine(), pid: Number(pid) };
}

function isLive(file: string): boolean {
  const touched = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (Date.now() - touched > SILENCE) return false;
  const { here, pid } = ownerOf(file);
  return !here || (pid === process.pid ? ours.has(basename(file)) : isRunning(pid));
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process keeps its id until its parent asks how it ended.
    return !(process.platform === 'linux' && /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function inUse(folder: string, lock: string): InputError {
  const { here, pid } = ownerOf(lock);
  const advice = here ? '; let it finish, or stop it' : ' on another machine; if that has ended, try again in a minute';
  return new InputError(`run ${basename(folder)} is still being played, by process ${pid}${advice}`);
}
