import { RunError } from '../../sim/engine/errors.js';
import type { Link } from './link.js';
import { type Entry, readRoll, refusalOf } from './roll.js';

/** Workers that were started together do not sign on together, so the first to refuse does not settle it. */
const CALLS_BEFORE_GIVING_UP = 6;
const REFUSALS_SHOWN = 3;

/** A submitter's view of the workers. It tells the user when there are none, and about those that refuse. */
export class Muster {
  private entries: readonly Entry[] = [];
  private readonly told = new Set<string>();
  private waiting = false;
  private calls = 0;
  private awaitingCall: (() => void)[] = [];

  constructor(
    private readonly link: Link,
    private readonly notify: (message: string) => void,
  ) {}

  async callRoll(): Promise<void> {
    this.entries = await readRoll(this.link.redis);
    this.calls++;
    for (const resolve of this.awaitingCall.splice(0)) resolve();
  }

  /** Those that will play a plan with these files of a designer's. */
  able(files: readonly string[] = []): Entry[] {
    return this.entries.filter((entry) => refusalOf(entry, files) === undefined);
  }

  threads(files?: readonly string[]): number {
    return this.able(files).reduce((total, { threads }) => total + threads, 0);
  }

  /** Waits for as long as there are no workers, and fails if there are only those that refuse. */
  async untilAble(files: readonly string[], signal: AbortSignal | undefined): Promise<void> {
    let refused = 0;
    while (this.able(files).length === 0 && !signal?.aborted) {
      const refusals = this.refusals(files);
      if (refusals.length === 0 && this.calls > 0) this.report([files]);
      refused = refusals.length === 0 ? 0 : refused + 1;
      if (refused > CALLS_BEFORE_GIVING_UP) {
        const more = refusals.length > REFUSALS_SHOWN ? `; and ${refusals.length - REFUSALS_SHOWN} more` : '';
        throw new RunError(`every worker refuses: ${refusals.slice(0, REFUSALS_SHOWN).join('; ')}${more}`);
      }
      await this.link.guard(new Promise<void>((resolve) => this.awaitingCall.push(resolve)));
    }
    if (!signal?.aborted) this.report([files]);
  }

  /** Says what has changed for the plays under way, each of which is given by its files. */
  report(plays: readonly (readonly string[])[]): void {
    if (plays.length === 0) return;
    for (const refusal of plays.flatMap((files) => this.refusals(files))) {
      if (!this.told.has(refusal)) this.notify(`warning: ${refusal}`);
      this.told.add(refusal);
    }
    const unplayed = plays.find((files) => this.able(files).length === 0);
    if (this.waiting === (unplayed !== undefined)) return;
    this.waiting = !this.waiting;
    const flags = `--queue ${this.link.address.shown}${unplayed?.length ? ' --allow-plugins' : ''}`;
    this.notify(this.waiting ? `Waiting for a worker. Start one with: sim worker ${flags}` : 'A worker has joined.');
  }

  private refusals(files: readonly string[]): string[] {
    return this.entries.flatMap((entry) => refusalOf(entry, files) ?? []);
  }
}
