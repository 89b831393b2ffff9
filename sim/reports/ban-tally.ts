import { range } from '../api/dice.js';
import type { Bans } from '../plan/plan.js';
import { FREE_SCORE, lossColumn } from '../results/bans.js';
import type { Batch } from '../results/columns.js';
import type { Moments } from '../stats/intervals.js';
import { Sums } from './counters.js';

/** Running totals of what each of a plan's bans cost, added to in game order. */
export class BanTally {
  games = 0;
  private readonly columns: readonly string[];
  private readonly sums: Sums;

  constructor({ each }: Bans) {
    this.columns = [FREE_SCORE, ...range(each.length).map(lossColumn)];
    this.sums = new Sums(this.columns.length);
  }

  add({ columns, count }: Batch): void {
    this.games += count;
    this.columns.forEach((name, key) => {
      for (const value of columns[name]) this.sums.add(key, value);
    });
  }

  /** Of the side's score with nothing banned. */
  get free(): Moments {
    return this.sums.total([0], this.games);
  }

  /** Of the score that it lost under one of the bans. */
  loss(ban: number): Moments {
    return this.sums.total([ban + 1], this.games);
  }
}
