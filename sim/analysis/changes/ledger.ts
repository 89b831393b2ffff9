import { range } from '../../engine/draw.js';
import { type Batch, type Column, seatColumn } from '../../plan/columns.js';
import type { Plan } from '../../plan/plan.js';
import { type Moments, pooled } from '../../stats/intervals.js';
import { Sums } from '../counters.js';
import type { Series } from './series.js';

/** The moments of some series over a plan's games. Each is added to in game order, so batch sizes change nothing. */
export class Ledger {
  games = 0;
  /** By series, then by seat if it is `perEntrant`. */
  private readonly sums: Map<string, Sums[]>;
  /** How often each entrant has had each seat. */
  private readonly seated: Float64Array[];

  constructor(
    readonly plan: Plan,
    readonly series: readonly Series[],
  ) {
    const { entrants, seats } = plan;
    const sumsFor = (perEntrant: boolean): Sums[] =>
      perEntrant ? range(seats).map(() => new Sums(entrants.length)) : [new Sums(1)];
    this.sums = new Map(series.map(({ name, perEntrant }) => [name, sumsFor(perEntrant)]));
    this.seated = range(seats).map(() => new Float64Array(entrants.length));
  }

  read(batch: Batch): Map<string, Column[]> {
    return new Map(this.series.map(({ name, read }) => [name, read(batch)]));
  }

  /** The batch says who sat where. The values are its own, unless others are given. */
  add(batch: Batch, values: ReadonlyMap<string, readonly Column[]> = this.read(batch)): void {
    const places = this.seated.map((_, seat) => batch.columns[seatColumn('entrant', seat)]);
    const oneKey = new Uint8Array(batch.count);
    this.games += batch.count;
    this.seated.forEach((counts, seat) => {
      countKeys(counts, places[seat]);
    });
    for (const { name, perEntrant } of this.series) {
      const columns = values.get(name) as readonly Column[];
      (this.sums.get(name) as Sums[]).forEach((sums, seat) => {
        sums.addColumn(perEntrant ? places[seat] : oneKey, columns[seat]);
      });
    }
  }

  /** `place` is the entrant, for a series that is `perEntrant`. */
  moments(name: string, place?: number): Moments {
    const sums = this.sums.get(name) as Sums[];
    if (place === undefined) return sums[0].total([0], this.games);
    return pooled(sums.map((each, seat) => each.total([place], this.seated[seat][place])));
  }

  /** The places of the field, which come before those it plays against. */
  get field(): number[] {
    return range(this.plan.entrants.filter(({ against }) => !against).length);
  }
}

function countKeys(counts: Float64Array, keys: Column): void {
  for (let row = 0; row < keys.length; row++) counts[keys[row]]++;
}
