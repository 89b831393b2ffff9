import { type Moments, pooled } from './intervals.js';

/** Gives each runner this many rounds of new games against the field, and their scores. */
export type PlayRounds<T> = (runners: readonly T[], rounds: number) => Promise<Moments[]>;

/** Each heat of a race keeps one runner in this many. */
const THINNING = 3;
const NO_GAMES: Moments = { count: 0, sum: 0, squares: 0 };

/** Races runners, and keeps their scores from one race to the next. Effort is in rounds against the field. */
export class SuccessiveHalving<T> {
  spent = 0;
  private readonly form = new Map<string, { readonly runner: T; readonly scores: Moments }>();

  constructor(
    private readonly play: PlayRounds<T>,
    private readonly keyOf: (runner: T) => string,
  ) {}

  get tried(): number {
    return this.form.size;
  }

  distinct(runners: readonly T[]): T[] {
    return [...new Map(runners.map((runner) => [this.keyOf(runner), runner])).values()];
  }

  /** The most runners that a race can take if each is to have `rounds` in its first heat. */
  static capacity(effort: number, keep: number, rounds: number): number {
    let runners = Math.floor(effort / rounds);
    while (runners > keep && runners * rounds * heatsFor(runners, keep) > effort) runners = Math.floor(runners * 0.95);
    return runners;
  }

  /** Successive halving: each heat has an even share of the effort, and its best third go on. Best first. */
  async race(entries: readonly T[], effort: number, keep: number): Promise<T[]> {
    let runners = this.distinct(entries);
    const limit = this.spent + effort;
    for (let heats = heatsFor(runners.length, keep); heats > 0; heats--) {
      // Fewer heats are better than one in which nobody plays.
      heats = Math.max(1, Math.min(heats, Math.floor((limit - this.spent) / runners.length)));
      await this.run(runners, Math.floor((limit - this.spent) / heats / runners.length));
      runners = this.ranked(runners).slice(
        0,
        heats === 1 ? keep : Math.max(keep, Math.ceil(runners.length / THINNING)),
      );
    }
    return runners;
  }

  /** All that have run, best first. */
  standings(): T[] {
    return this.ranked(
      [...this.form.values()].map(({ runner }) => runner),
      2,
    );
  }

  /** By score less some standard errors, so that a few lucky games do not outrank a long record. */
  private ranked(runners: readonly T[], errors = 0): T[] {
    const worth = (runner: T): number => {
      const { count, sum } = this.form.get(this.keyOf(runner))?.scores ?? NO_GAMES;
      return count === 0 ? -1 : sum / count - (errors * 0.5) / Math.sqrt(count);
    };
    const rated = runners.map((runner) => ({ runner, worth: worth(runner) }));
    return rated.sort((a, b) => b.worth - a.worth).map(({ runner }) => runner);
  }

  private async run(runners: readonly T[], rounds: number): Promise<void> {
    if (rounds < 1) return;
    const results = await this.play(runners, rounds);
    this.spent += runners.length * rounds;
    runners.forEach((runner, place) => {
      const key = this.keyOf(runner);
      this.form.set(key, { runner, scores: pooled([this.form.get(key)?.scores ?? NO_GAMES, results[place]]) });
    });
  }
}

function heatsFor(runners: number, keep: number): number {
  return Math.max(1, Math.ceil(Math.log(runners / keep) / Math.log(THINNING)));
}
