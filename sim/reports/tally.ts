import { range } from '../api/dice.js';
import type { Plan } from '../plan/plan.js';
import { type Batch, type Column, DRAW, LOSS, scoreOf, seatColumn } from '../results/columns.js';
import { Histogram } from '../stats/histogram.js';
import { type Moments, pooled, type Rate, rateOf, type SharedGames } from '../stats/intervals.js';
import { BanTally } from './ban-tally.js';
import { BYTE_VALUES, countCodes, Sums, type WinRecord, WinRecords } from './counters.js';
import { type Endings, folded } from './endings.js';
import { type SampledGame, sampledIn } from './series/sample.js';
import { SharedMeasures, SharedResults } from './shared-games.js';
import { TitleTally } from './titles/title-tally.js';

/** The field, those it plays against, or both. */
type Sides = 'field' | 'against' | 'all';

/**
 * Running totals over a plan's batches: all that a report needs, in memory that does not grow with the games. Every
 * total is added to in game order, so batches of any size give the same figures to the last bit.
 */
export class Tally {
  games = 0;
  /** Games that ended in a draw, among however many sides. */
  drawn = 0;
  readonly lengths = new Histogram();
  /** For each first figure of a score line, the second figures. */
  readonly scoreLines = new Map<number, Histogram>();
  readonly titles: TitleTally | undefined;
  readonly bans: BanTally | undefined;
  /** The recorded games, of which a plan has only so many. */
  readonly sample: SampledGame[] = [];

  private readonly entrants: number;
  private readonly seats: readonly number[];
  /** Keyed by entrant and seat. */
  private readonly records: WinRecords;
  /** Keyed by entrant and a rival in the same game. */
  private readonly meetings: WinRecords;
  /** By the same keys, the sum of the products of the two's scores. */
  private readonly jointScores: Float64Array;
  /** By measure, keyed by the entrant in seat 0. */
  private readonly gameSums = new Map<string, Sums>();
  /** By measure and seat, keyed by entrant. */
  private readonly seatSums = new Map<string, Sums[]>();
  private readonly categories = new Map<string, Float64Array>();
  /** By flag, keyed by entrant and seat: the results of sides that had it. */
  private readonly flagged = new Map<string, WinRecords>();
  private readonly sharedFlags = new Map<string, Map<Sides, SharedResults>>();
  /** For the field, and then for those it plays against. */
  private readonly sharedMeasures: readonly SharedMeasures[];

  constructor(readonly plan: Plan) {
    const { measures, seatMeasures, titles } = plan.description;
    this.titles = titles && new TitleTally(plan, titles);
    this.bans = plan.bans && new BanTally(plan.bans);
    this.entrants = plan.entrants.length;
    this.seats = range(plan.seats);
    this.records = new WinRecords(this.entrants * plan.seats);
    this.meetings = new WinRecords(this.entrants ** 2);
    this.jointScores = new Float64Array(this.entrants ** 2);
    const counted = (sides: Sides): Uint8Array =>
      Uint8Array.from(plan.entrants, (_, place) => +this.isOf(sides, place));
    const sharing = (sides: Sides): boolean => plan.seats > 1 && counted(sides).filter(Boolean).length > 1;
    const names = seatMeasures.map(({ name }) => name);
    this.sharedMeasures = (['field', 'against'] as const).map(
      (sides) => new SharedMeasures(sharing(sides) ? names : [], counted(sides)),
    );
    const groups: Sides[] = this.placesOf(true).length === 0 ? ['field'] : ['field', 'against', 'all'];
    for (const { name, categories } of measures) {
      if (categories === undefined) this.gameSums.set(name, new Sums(this.entrants));
      else this.categories.set(name, new Float64Array(categories.length));
    }
    for (const { name, kind } of seatMeasures) {
      const bySeat = this.seats.map(() => new Sums(this.entrants));
      this.seatSums.set(name, bySeat);
      if (kind !== 'flag') continue;
      this.flagged.set(name, new WinRecords(this.entrants * plan.seats));
      const shared = groups.filter(sharing).map((sides) => [sides, new SharedResults(counted(sides))] as const);
      this.sharedFlags.set(name, new Map(shared));
    }
  }

  add(batch: Batch): void {
    const { columns } = batch;
    const { length, scoreLine } = this.plan.description;
    const bySeat = (name: string): Column[] => this.seats.map((seat) => columns[seatColumn(name, seat)]);
    const [entrants, results] = [bySeat('entrant'), bySeat('result')];

    this.games += batch.count;
    const endingsWith = (flags: Column[]): Endings =>
      folded({ entrants, results, top: columns.top, flags }, this.entrants);
    const byFlag = new Map([...this.flagged.keys()].map((name) => [name, endingsWith(bySeat(name))]));
    const [endings = endingsWith([])] = byFlag.values();
    this.addResults(endings);
    this.addJointScores(endings);
    for (const [name, sums] of this.gameSums) sums.addColumn(entrants[0], columns[name]);
    for (const [name, counts] of this.categories) countCodes(counts, columns[name]);
    for (const [name, sums] of this.seatSums) {
      for (const [seat, values] of bySeat(name).entries()) sums[seat].addColumn(entrants[seat], values);
    }
    for (const shared of this.sharedMeasures) shared.add(entrants, bySeat);
    for (const [name, records] of this.flagged) {
      const flagged = byFlag.get(name) as Endings;
      for (const seat of this.seats) addFlagged(records, seat * this.entrants, flagged, seat);
      for (const shared of this.sharedFlags.get(name)?.values() ?? []) shared.add(flagged);
    }
    if (length !== undefined) addAll(this.lengths, columns[length]);
    if (scoreLine !== undefined) this.addScoreLines(columns[scoreLine[0]], columns[scoreLine[1]]);
    this.titles?.add(batch);
    this.bans?.add(batch);
    if (batch.recorded !== undefined) this.sample.push(...sampledIn(batch.recorded, entrants, results, columns.top));
  }

  /** The places in the plan of the field, or of those it plays against. */
  placesOf(against: boolean): number[] {
    return range(this.entrants).filter((place) => this.plan.entrants[place].against === against);
  }

  /** The results of some entrants, given by their places in the plan. */
  record(entrants: readonly number[]): WinRecord {
    const record = this.records.total(this.seatKeys(entrants, this.seats));
    return entrants.length < 2 ? record : { ...record, shared: this.sharedScores(entrants) };
  }

  /** The results of whoever sat in a seat, or of some entrants when they did. */
  seatRecord(seat: number, entrants: readonly number[] = range(this.entrants)): WinRecord {
    return this.records.total(this.seatKeys(entrants, [seat]));
  }

  /** Whether some games were won, and every one of them by all the sides at once. */
  get winTogether(): boolean {
    const bySeat = this.seats.map((seat) => this.seatRecord(seat));
    const [{ wins }, others] = [bySeat[0], this.seats.length - 1];
    if (others === 0 || wins === 0 || bySeat.some((each) => each.wins !== wins || each.draws > 0)) return false;
    return this.sharedScores(range(this.entrants)).products === wins * this.seats.length * others;
  }

  get unfinished(): number {
    return this.seatRecord(0).unfinished;
  }

  /** The results of some entrants in the games where they met some others. */
  recordAgainst(entrants: readonly number[], rivals: readonly number[]): WinRecord {
    return this.meetings.total(entrants.flatMap((entrant) => rivals.map((rival) => entrant * this.entrants + rival)));
  }

  /** The results of the sides that had a flag. Ask for `all` only if there are opponents. */
  recordWhen(flag: string, sides: Sides): WinRecord {
    const places = range(this.entrants).filter((place) => this.isOf(sides, place));
    const record = (this.flagged.get(flag) as WinRecords).total(this.seatKeys(places, this.seats));
    return { ...record, shared: this.sharedFlags.get(flag)?.get(sides)?.scores };
  }

  /** The results of some entrants in the games where they had a flag. Their games are taken as independent. */
  entrantsRecordWhen(flag: string, entrants: readonly number[]): WinRecord {
    return (this.flagged.get(flag) as WinRecords).total(this.seatKeys(entrants, this.seats));
  }

  /** How often a side that had a flag won, or drew. */
  rateWhen(flag: string, sides: Sides, result: 'wins' | 'draws'): Rate {
    const record = this.recordWhen(flag, sides);
    return rateOf(record[result], record.count, this.sharedFlags.get(flag)?.get(sides)?.[result]);
  }

  gameMoments(measure: string): Moments {
    return (this.gameSums.get(measure) as Sums).total(range(this.entrants), this.games);
  }

  seatMoments(measure: string, entrants: readonly number[]): Moments {
    const bySeat = (this.seatSums.get(measure) as Sums[]).map((sums, seat) =>
      sums.total(entrants, this.records.total(this.seatKeys(entrants, [seat])).count),
    );
    return pooled(bySeat);
  }

  /** A measure of a side over the whole field, or over all that it plays against. */
  sideMoments(measure: string, against: boolean): Moments {
    const shared = this.sharedMeasures[+against].byMeasure.get(measure);
    return { ...this.seatMoments(measure, this.placesOf(against)), shared };
  }

  /** In the order of the measure's categories. */
  categoryCounts(measure: string): number[] {
    return [...(this.categories.get(measure) as Float64Array)];
  }

  private isOf(sides: Sides, place: number): boolean {
    return sides === 'all' || this.plan.entrants[place].against === (sides === 'against');
  }

  private seatKeys(entrants: readonly number[], seats: readonly number[]): number[] {
    return seats.flatMap((seat) => entrants.map((entrant) => seat * this.entrants + entrant));
  }

  private sharedScores(entrants: readonly number[]): SharedGames {
    const totals = { pairs: 0, sums: 0, products: 0 };
    for (const entrant of entrants) {
      const keys = entrants.map((rival) => entrant * this.entrants + rival);
      const { count, sum } = this.meetings.total(keys);
      totals.pairs += count;
      totals.sums += sum;
      for (const key of keys) totals.products += this.jointScores[key];
    }
    return totals;
  }

  /** Two sides both score only in a game that several won or drew. */
  private addJointScores({ entrants, results, top, times }: Endings): void {
    for (let row = 0; row < top.length; row++) {
      if (top[row] < 2) continue;
      for (let seat = 0; seat < entrants.length; seat++) {
        if (results[seat][row] === LOSS) continue;
        const key = entrants[seat][row] * this.entrants;
        const product = times[row] * scoreOf(results[seat][row], top[row]) ** 2;
        for (let other = 0; other < entrants.length; other++) {
          if (other !== seat && results[other][row] !== LOSS) this.jointScores[key + entrants[other][row]] += product;
        }
      }
    }
  }

  private addResults({ entrants, results, top, times }: Endings): void {
    const seats = entrants.length;
    for (let row = 0; row < top.length; row++) {
      let drawn = 0;
      for (let seat = 0; seat < seats; seat++) {
        const entrant = entrants[seat][row];
        const result = results[seat][row];
        drawn |= +(result === DRAW);
        this.records.add(seat * this.entrants + entrant, result, top[row], times[row]);
        for (let other = 0; other < seats; other++) {
          if (other !== seat)
            this.meetings.add(entrant * this.entrants + entrants[other][row], result, top[row], times[row]);
        }
      }
      this.drawn += drawn * times[row];
    }
  }

  private addScoreLines(first: Column, second: Column): void {
    for (let row = 0; row < first.length; row++) {
      const seconds = this.scoreLines.get(first[row]) ?? new Histogram();
      this.scoreLines.set(first[row], seconds);
      seconds.add(second[row]);
    }
  }
}

function addAll(histogram: Histogram, values: Column): void {
  if (values instanceof Uint8Array) {
    const counts = new Float64Array(BYTE_VALUES);
    countCodes(counts, values);
    for (const [value, count] of counts.entries()) if (count > 0) histogram.add(value, count);
  } else for (let row = 0; row < values.length; row++) histogram.add(values[row]);
}

function addFlagged(records: WinRecords, firstKey: number, endings: Endings, seat: number): void {
  const { top, times } = endings;
  const [entrants, results, flags] = [endings.entrants[seat], endings.results[seat], endings.flags[seat]];
  for (let row = 0; row < flags.length; row++) {
    records.add(firstKey + entrants[row], results[row], top[row], flags[row] * times[row]);
  }
}
