import { range } from '../../api/dice.js';
import type { Plan } from '../../plan/plan.js';
import { clashesAmong } from '../../plan/unique-traits.js';
import { type Batch, type Column, seatColumn } from '../../results/columns.js';
import { type Moments, pooled } from '../../stats/intervals.js';
import { countCodes, Sums } from '../counters.js';
import { sliceOf } from '../stopping.js';
import { PartialSums } from './partial-sums.js';
import { entrantSeries, flagSeries, measureSeries, outcomeSeries, type Series, worthSeries } from './series.js';

/** The moments of some series over a plan's games. Each is added to in game order, so batch sizes change nothing. */
export class SeriesTotals {
  games = 0;
  /** By series, then by seat if it is `perEntrant`. */
  private readonly sums: Map<string, Sums[]>;
  private readonly partial: Map<string, PartialSums[]>;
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
    const partialFor = (perEntrant: boolean): PartialSums[] =>
      perEntrant ? range(seats).map(() => new PartialSums(entrants.length)) : [new PartialSums(1)];
    this.partial = new Map(series.map(({ name, perEntrant }) => [name, partialFor(perEntrant)]));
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
    for (const [seat, counts] of this.seated.entries()) countCodes(counts, places[seat]);
    for (const { name, perEntrant, weigh } of this.series) {
      const columns = values.get(name) as readonly Column[];
      (this.sums.get(name) as Sums[]).forEach((sums, seat) => {
        const keys = perEntrant ? places[seat] : oneKey;
        sums.addColumn(keys, this.partialOf(name)[seat].take(keys, columns[seat], weigh?.(batch)));
      });
    }
  }

  /** `place` is the entrant, for a series that is `perEntrant`. */
  moments(name: string, place?: number): Moments {
    const sums = this.sums.get(name) as Sums[];
    const partial = this.partialOf(name);
    if (place === undefined) return partial[0].joined(sums[0].total([0], this.games), 0);
    return pooled(sums.map((each, seat) => partial[seat].joined(each.total([place], this.seated[seat][place]), place)));
  }

  /** Whether every game had a whole value. */
  isComplete(name: string, place = 0): boolean {
    return this.partialOf(name).every((each) => each.rows(place) === 0);
  }

  private partialOf(name: string): PartialSums[] {
    return this.partial.get(name) as PartialSums[];
  }

  /** The places of the field, which come before those it plays against. */
  get field(): number[] {
    return range(this.plan.entrants.filter(({ against }) => !against).length);
  }
}

const totalsOf = (plan: Plan): SeriesTotals =>
  new SeriesTotals(plan, [
    ...outcomeSeries(plan),
    ...measureSeries(plan),
    ...entrantSeries(plan),
    ...flagSeries(plan),
    ...worthSeries(plan),
  ]);

/** Whether game N of both plans has the same dice and the same places in the same seats, for every N. */
export function seatedAlike(before: Plan, after: Plan): boolean {
  const seating = ({ seed, seats, versions, description, entrants }: Plan): string =>
    JSON.stringify([
      seed,
      seats,
      versions.dice,
      description.fixedSeats,
      entrants.map(({ against }) => against),
      clashesAmong(entrants, description.unique)?.pattern,
    ]);
  return seating(before) === seating(after);
}

export function sameLabels(before: Plan, after: Plan): boolean {
  const labels = ({ entrants }: Plan): string => JSON.stringify(entrants.map(({ label }) => label));
  return labels(before) === labels(after);
}

/** The games of two plans, and if they are paired, the differences from each game to its twin. */
export class PairedTotals {
  readonly before: SeriesTotals;
  readonly after: SeriesTotals;
  readonly differences: SeriesTotals | undefined;
  /** For each side, games whose twins have yet to come. Two plays seldom cut their batches at the same places. */
  private readonly waiting: [Batch | undefined, Batch | undefined] = [undefined, undefined];

  /** Plans may be `paired` only if they are `seatedAlike`, and both will give the same games. */
  constructor(before: Plan, after: Plan, paired: boolean) {
    this.before = totalsOf(before);
    this.after = totalsOf(after);
    const shared = this.before.series.filter(({ name }) => this.after.series.some((other) => other.name === name));
    this.differences = paired
      ? new SeriesTotals(
          before,
          shared.map(({ weigh: _weigh, ...series }) => series),
        )
      : undefined;
  }

  addStored(before: Iterable<Batch>, after: Iterable<Batch>): void {
    const sides = [before, after].map((batches) => batches[Symbol.iterator]());
    const open = new Set([0, 1]);
    while (open.size > 0) this.take(open, (side) => sides[side].next());
  }

  async addPlayed(before: AsyncIterable<Batch>, after: AsyncIterable<Batch>): Promise<void> {
    const sides = [before, after].map((batches) => batches[Symbol.asyncIterator]());
    const open = new Set([0, 1]);
    while (open.size > 0) {
      const next = await sides[this.wanted(open)].next();
      this.take(open, () => next);
    }
  }

  /** The side that is behind. */
  private wanted(open: ReadonlySet<number>): number {
    if (open.size === 1) return [...open][0];
    return +(this.waiting[0] !== undefined || this.before.games > this.after.games);
  }

  private take(open: Set<number>, next: (side: number) => IteratorResult<Batch>): void {
    const side = this.wanted(open);
    const { done, value } = next(side);
    if (done) open.delete(side);
    else if (this.differences === undefined) [this.before, this.after][side].add(value);
    else this.pair(side, value, this.differences);
  }

  private pair(side: number, batch: Batch, differences: SeriesTotals): void {
    this.waiting[side] = batch;
    const [old, now] = this.waiting;
    if (old === undefined || now === undefined) return;
    const end = old.first + Math.min(old.count, now.count);
    const [oldGames, nowGames] = [old, now].map((each, place) => {
      const last = each.first + each.count;
      this.waiting[place] = end < last ? sliceOf(each, end, last) : undefined;
      return sliceOf(each, each.first, end);
    });
    const [oldValues, nowValues] = [this.before.read(oldGames), this.after.read(nowGames)];
    this.before.add(oldGames, oldValues);
    this.after.add(nowGames, nowValues);
    const changesIn = (name: string): Column[] =>
      (oldValues.get(name) as Column[]).map((values, seat) => less((nowValues.get(name) as Column[])[seat], values));
    differences.add(oldGames, new Map(differences.series.map(({ name }) => [name, changesIn(name)])));
  }
}

/** Where only one has a value, they count as 1 apart: enough to show that they differ, and used for nothing else. */
function less(values: Column, others: Column): Column {
  const differences = new Float64Array(values.length);
  for (let row = 0; row < values.length; row++) {
    const difference = values[row] - others[row];
    differences[row] = Number.isNaN(difference) ? +!Object.is(values[row], others[row]) : difference;
  }
  return differences;
}
