// The seats of one game are not independent samples. These totals let an interval over several seats allow for that.
import { type Column, DRAW, scoreOf, WIN } from '../results/columns.js';
import type { SharedGames } from '../stats/intervals.js';
import { viewOf } from './counters.js';
import type { Endings } from './endings.js';

const BYTE_PRODUCTS_IN_AN_INT = 2 ** 15;

export class PairTotals implements SharedGames {
  pairs = 0;
  sums = 0;
  products = 0;
  /** As in `Sums`, only small whole numbers may be added out of order. */
  private whole = true;

  /** Takes the moments of the values that one game gave, or each of several alike. */
  addGame(count: number, sum: number, squares: number, times = 1): void {
    this.pairs += times * count * (count - 1);
    this.sums += times * (count - 1) * sum;
    this.products += times * (sum * sum - squares);
  }

  /** Takes games of two sides. One in which either has no value gives no pair. */
  addTwos(ones: Column, others: Column): void {
    this.whole &&= ones.BYTES_PER_ELEMENT <= 2 && others.BYTES_PER_ELEMENT <= 2;
    const bytes = ones instanceof Uint8Array && others instanceof Uint8Array;
    const inFours = bytes && this.whole ? ones.length - (ones.length % 4) : 0;
    for (let from = 0; from < inFours; from += BYTE_PRODUCTS_IN_AN_INT)
      this.addFours(viewOf(ones), viewOf(others), from, Math.min(inFours, from + BYTE_PRODUCTS_IN_AN_INT));
    let { sums, products } = this;
    let games = ones.length;
    for (let row = inFours; row < ones.length; row++) {
      if (Number.isNaN(ones[row] + others[row])) {
        games--;
        continue;
      }
      sums += ones[row] + others[row];
      products += 2 * ones[row] * others[row];
    }
    this.pairs += 2 * games;
    this.sums = sums;
    this.products = products;
  }

  /** Reading four bytes at a time, and adding in integers, is three times as fast. */
  private addFours(ones: DataView, others: DataView, from: number, to: number): void {
    let sums = 0;
    let products = 0;
    for (let row = from; row < to; row += 4) {
      const a = ones.getInt32(row, true);
      const b = others.getInt32(row, true);
      const halves = (a & 0xff00ff) + ((a >> 8) & 0xff00ff) + (b & 0xff00ff) + ((b >> 8) & 0xff00ff);
      sums = (sums + (halves & 0xffff) + (halves >> 16)) | 0;
      const low = (a & 0xff) * (b & 0xff) + ((a >> 8) & 0xff) * ((b >> 8) & 0xff);
      products = (products + low + ((a >> 16) & 0xff) * ((b >> 16) & 0xff) + (a >>> 24) * (b >>> 24)) | 0;
    }
    this.sums += sums;
    this.products += 2 * products;
  }
}

/** For each measure of a side, how the values of some entrants go together when they share a table. */
export class SharedMeasures {
  readonly byMeasure: ReadonlyMap<string, PairTotals>;
  private readonly everyone: boolean;

  /** `counted` is 1 at the place of each entrant that counts. */
  constructor(
    measures: readonly string[],
    private readonly counted: Uint8Array,
  ) {
    this.byMeasure = new Map(measures.map((name) => [name, new PairTotals()]));
    this.everyone = !counted.includes(0);
  }

  /** Columns are by seat. */
  add(entrants: readonly Column[], valuesOf: (measure: string) => readonly Column[]): void {
    if (this.byMeasure.size === 0) return;
    const inTwos = this.everyone && entrants.length === 2;
    if (!inTwos && !this.everMeet(entrants)) return;
    for (const [name, totals] of this.byMeasure) {
      const values = valuesOf(name);
      if (inTwos) totals.addTwos(values[0], values[1]);
      else this.addRows(totals, entrants, values);
    }
  }

  private everMeet(entrants: readonly Column[]): boolean {
    for (let row = 0; row < entrants[0].length; row++) {
      let count = 0;
      for (let seat = 0; seat < entrants.length; seat++) count += this.counted[entrants[seat][row]];
      if (count > 1) return true;
    }
    return false;
  }

  private addRows(totals: PairTotals, entrants: readonly Column[], values: readonly Column[]): void {
    const { counted, everyone } = this;
    for (let row = 0; row < values[0].length; row++) {
      let [count, sum, squares] = [0, 0, 0];
      for (let seat = 0; seat < values.length; seat++) {
        if (!everyone && counted[entrants[seat][row]] === 0) continue;
        const value = values[seat][row];
        if (Number.isNaN(value)) continue;
        count++;
        sum += value;
        squares += value * value;
      }
      if (count > 1) totals.addGame(count, sum, squares);
    }
  }
}

/** How the results of some entrants go together, when several in one game have a flag. */
export class SharedResults {
  readonly scores = new PairTotals();
  readonly wins = new PairTotals();
  readonly draws = new PairTotals();

  constructor(private readonly counted: Uint8Array) {}

  add({ flags, entrants, results, top, times }: Endings): void {
    for (let row = 0; row < top.length; row++) {
      let flagged = 0;
      for (let seat = 0; seat < flags.length; seat++) flagged += flags[seat][row];
      if (flagged < 2) continue;
      let [count, wins, draws] = [0, 0, 0];
      for (let seat = 0; seat < flags.length; seat++) {
        const counts = flags[seat][row] & this.counted[entrants[seat][row]];
        count += counts;
        wins += counts & +(results[seat][row] === WIN);
        draws += counts & +(results[seat][row] === DRAW);
      }
      if (count < 2) continue;
      const share = draws === 0 ? 0 : scoreOf(DRAW, top[row]);
      this.scores.addGame(count, wins + draws * share, wins + draws * share * share, times[row]);
      this.wins.addGame(count, wins, wins, times[row]);
      this.draws.addGame(count, draws, draws, times[row]);
    }
  }
}
