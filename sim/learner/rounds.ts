// Shares out the rounds of a training among however many threads join in.
//
// A round is some games, played with the same weights and cut into shifts. Shifts are numbered through the whole
// training, and a thread takes the next one and waits until it is open. Whoever finishes a round's last shift updates the
// weights and opens the next round. Nothing depends on which thread played what.
import { type Course, type Lesson, lessonAt } from './course.js';
import type { Totals } from './practice.js';

const [TAKEN, FINISHED, OPEN, HALTED, JOINED] = [0, 32, 64, 65, 66];
const [SPENT, UPDATES, FIRST_GAME, GAMES, FIRST_SHIFT, USUAL, UNTIL, PER_GAME] = [0, 1, 2, 3, 4, 5, 6, 7];
/** Each thread's totals have a line of the processor's cache to themselves. */
const [FIGURES_AT, LINE] = [512, 16];

const MOST_SHIFTS = 32;
/** A round is over in about a millisecond, which is too soon to be worth sleeping through. */
const SPINS = 20_000;
const NAP_MILLISECONDS = 20;

export interface Worker {
  play(game: number, lesson: Lesson, usual: number, totals: Totals): void;
  /** Wraps the games of a shift. */
  during(work: () => void): void;
  update(decisions: number, lesson: Lesson): void;
}

export class Rounds {
  private readonly counts: Int32Array;
  private readonly figures: Float64Array;
  private thread = 0;

  constructor(
    private readonly course: Course,
    private readonly threads: number,
    readonly shared = new SharedArrayBuffer(FIGURES_AT + 8 * LINE * (1 + threads)),
  ) {
    this.counts = new Int32Array(shared);
    this.figures = new Float64Array(shared, FIGURES_AT);
  }

  get spent(): number {
    return this.figures[SPENT];
  }

  /** Readies the rounds until so many decisions have been spent. No thread may be at work. */
  begin(until: number): void {
    const { counts, figures } = this;
    figures[UNTIL] = until;
    figures[USUAL] ||= 0.1;
    figures[PER_GAME] ||= this.course.decisionsInAGame;
    counts[TAKEN] = counts[FINISHED] = counts[OPEN];
    counts[HALTED] = 0;
    this.openRound();
  }

  /** Gives a thread its number. */
  join(): number {
    this.thread = Atomics.add(this.counts, JOINED, 1);
    return this.thread;
  }

  halt(): void {
    Atomics.store(this.counts, HALTED, 1);
    Atomics.notify(this.counts, OPEN);
  }

  /** Takes shifts until the rounds halt. */
  work(worker: Worker): void {
    const { counts, figures, course } = this;
    const totals = { spent: 0, learned: 0, surprise: 0 };
    for (;;) {
      const shift = Atomics.add(counts, TAKEN, 1);
      const open = this.untilOpen(shift);
      if (open === undefined) return;
      const lesson = lessonAt(course, figures[SPENT], figures[UPDATES]);
      const gameAt = (each: number): number =>
        figures[FIRST_GAME] +
        Math.floor((figures[GAMES] * (each - figures[FIRST_SHIFT])) / (open - figures[FIRST_SHIFT]));
      totals.spent = totals.learned = totals.surprise = 0;
      worker.during(() => {
        for (let game = gameAt(shift), end = gameAt(shift + 1); game < end; game++)
          worker.play(game, lesson, figures[USUAL], totals);
      });
      const own = LINE * (1 + this.thread);
      figures[own] += totals.spent;
      figures[own + 1] += totals.learned;
      figures[own + 2] += totals.surprise;
      if (Atomics.add(counts, FINISHED, 1) + 1 === open) this.endRound(worker, lesson);
    }
  }

  /** The end of the open shifts, once it is past this one. Nothing, if the rounds halt first. */
  private untilOpen(shift: number): number | undefined {
    const { counts } = this;
    for (let spins = 0; Atomics.load(counts, HALTED) === 0; spins++) {
      const open = Atomics.load(counts, OPEN);
      if (shift < open) return open;
      if (spins > SPINS) Atomics.wait(counts, OPEN, open, NAP_MILLISECONDS);
    }
    return undefined;
  }

  private endRound(worker: Worker, lesson: Lesson): void {
    const { figures } = this;
    const [spent, learned, surprise] = [0, 1, 2].map((figure) => {
      let total = 0;
      for (let thread = 1; thread <= this.threads; thread++) total += figures[LINE * thread + figure];
      return total;
    });
    figures.fill(0, LINE);
    if (learned > 0) {
      worker.update(learned, lesson);
      figures[USUAL] += 0.05 * (Math.max(0.03, surprise / 1e6 / learned) - figures[USUAL]);
    }
    figures[PER_GAME] += 0.1 * (spent / figures[GAMES] - figures[PER_GAME]);
    figures[SPENT] += spent;
    figures[UPDATES]++;
    figures[FIRST_GAME] += figures[GAMES];
    if (figures[SPENT] >= figures[UNTIL]) this.halt();
    else this.openRound();
  }

  private openRound(): void {
    const { counts, figures, course } = this;
    figures[GAMES] = Math.ceil(
      lessonAt(course, figures[SPENT], figures[UPDATES]).decisionsInARound / figures[PER_GAME],
    );
    figures[FIRST_SHIFT] = counts[OPEN];
    Atomics.add(counts, OPEN, Math.min(MOST_SHIFTS, figures[GAMES]));
    Atomics.notify(counts, OPEN);
  }
}
