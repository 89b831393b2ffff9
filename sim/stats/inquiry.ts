import { type Sample, widthOf, zForRisk } from './bounds.js';
import { type Answer, answer, type Question } from './questions.js';

const FIRST_LOOK = 500;
const GROWTH = 1.25;
/** While the verdict hangs on an open question, its interval is narrowed to this share of its margin. */
const EXTRA_EFFORT = 0.7;

/** The game counts at which to decide: whole cycles, at least one, growing by a quarter up to `limit`. */
export function looksUpTo(limit: number, cycle: number): number[] {
  const last = Math.max(1, Math.floor(limit / cycle));
  const looks: number[] = [];
  for (let cycles = Math.ceil(FIRST_LOOK / cycle); cycles < last; cycles = Math.ceil(cycles * GROWTH)) {
    looks.push(cycles * cycle);
  }
  return [...looks, last * cycle];
}

/** Shares a risk evenly, so that the intervals of all questions at all looks hold together (Bonferroni). */
export function zForLooks(risk: number, questions: number, looks: number): number {
  return zForRisk(risk / (questions * looks));
}

/** Some questions, put again at each look to all the games so far. */
export class Inquiry {
  /** Each question's answer at the latest look that settled it, or else at the latest look. */
  readonly answers: Answer[] = [];

  constructor(
    private readonly questions: readonly Question[],
    private readonly z: number,
  ) {}

  /** Takes a sample for each question. */
  look(samples: readonly Sample[]): void {
    this.questions.forEach((question, place) => {
      const [earlier, now] = [this.answers.at(place), answer(question, samples[place], this.z)];
      const keep = earlier !== undefined && !isOpen(earlier) && isOpen(now);
      this.answers[place] = keep ? earlier : now;
    });
  }

  get settled(): boolean {
    return !this.answers.some(isOpen);
  }

  /** Whether all that is still open lies so near a limit that more games are not worth playing. */
  get exhausted(): boolean {
    const share = this.answers.some(({ verdict }) => verdict === 'fail') ? 1 : EXTRA_EFFORT;
    return this.answers.every(
      (each, place) => !isOpen(each) || each.atNoiseFloor || widthOf(each) <= share * this.questions[place].margin,
    );
  }
}

const isOpen = ({ verdict }: Answer): boolean => verdict === 'inconclusive';
