// Notices that a designer's files have been saved, and keeps the last edition of them that worked.
import { messageOf } from '../../../sim/base/errors.js';
import { type Stamps, stampOf } from '../../../sim/files/file-copies.js';
import { offerOnly } from '../../../sim/plugins/open.js';
import type { Edition } from './edition.js';
import { faultForPages, type Save, saveBetween } from './news.js';
import { readEdition } from './read-edition.js';

/** Looking works on any disk, and however an editor saves: in place, or by putting a new file where the old one was. */
const LOOK_MILLISECONDS = 100;
/** A save may be several writes, so the files must stay as they are for this many looks. */
const QUIET_LOOKS = 3;

export interface SavedStatus {
  /** Whether there is any file to watch. */
  readonly watching: boolean;
  /** Changes whenever pages must ask afresh. */
  readonly edition: string;
  /** Whether a save has been noticed, and is yet to be judged. */
  readonly reading: boolean;
  /** Why the files as they are now are not in use. */
  readonly fault: string | null;
  /** The last save that changed anything. */
  readonly save: Save | null;
}

export class Watcher {
  /** With the edition that it replaced. */
  lastSave: { readonly save: Save; readonly before: Edition } | undefined;
  private fault: string | null = null;
  /** From when a change is noticed until it is judged. Another change abandons it. */
  private pending: { quietLooks: number; readonly stopper: AbortController } | undefined;
  private readonly timer: NodeJS.Timeout | undefined;

  private constructor(
    private readonly files: readonly string[],
    public edition: Edition,
    private stamps: Stamps,
  ) {
    // The server itself must open no file that a request or a run names.
    offerOnly(edition.plugins);
    if (files.length > 0) this.timer = setInterval(() => this.tick(), LOOK_MILLISECONDS);
  }

  /** With no earlier edition to fall back on, a fault is thrown, and one that shows only in play is let be. */
  static async start(files: readonly string[]): Promise<Watcher> {
    const stamps: Stamps = new Map();
    return new Watcher(files, await readEdition(files, { stamps, thorough: false }), stamps);
  }

  status(): SavedStatus {
    this.look();
    const { files, edition, pending, fault, lastSave } = this;
    const reading = pending !== undefined;
    return { watching: files.length > 0, edition: edition.id, reading, fault, save: lastSave?.save ?? null };
  }

  close(): void {
    clearInterval(this.timer);
    this.pending?.stopper.abort();
  }

  private tick(): void {
    this.look();
    if (this.pending !== undefined && this.pending.quietLooks++ === QUIET_LOOKS) this.read(this.pending.stopper.signal);
  }

  private look(): void {
    for (const [file, seen] of this.stamps) {
      const now = stampOf(file);
      if (now === seen) continue;
      this.stamps.set(file, now);
      this.pending?.stopper.abort();
      this.pending = { quietLooks: 0, stopper: new AbortController() };
    }
  }

  private async read(abandon: AbortSignal): Promise<void> {
    // The reading adds to the very map that is looked at, so that a newly imported file that hangs can be mended.
    const outcome = await readEdition(this.files, { stamps: this.stamps, thorough: true, abandon }).catch(messageOf);
    if (!abandon.aborted) this.look();
    if (abandon.aborted) return;
    this.pending = undefined;
    this.fault = typeof outcome === 'string' ? faultForPages(outcome, [...this.files, ...this.stamps.keys()]) : null;
    if (typeof outcome !== 'string') this.adopt(outcome);
  }

  private adopt(edition: Edition): void {
    this.stamps = new Map([...this.stamps].filter(([file]) => edition.sources.has(file) || edition.copies.has(file)));
    offerOnly(edition.plugins);
    const save = saveBetween(this.edition, edition);
    if (save !== undefined) this.lastSave = { save, before: this.edition };
    this.edition = save === undefined ? { ...edition, id: this.edition.id } : edition;
  }
}
