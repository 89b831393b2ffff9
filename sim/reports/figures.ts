import { range } from '../api/dice.js';
import { groupBy } from '../base/key-paths.js';
import type { MeasureDescription } from '../plan/description.js';
import type { Entrant } from '../plan/plan.js';
import type { Moments } from '../stats/intervals.js';
import { type Interval, type Mean, meanOf, pooled, type Rate, rateOf, scoreInterval } from '../stats/intervals.js';
import type { WinRecord } from './counters.js';
import { allPlayAlike } from './findings/choices.js';
import { type ShownNames, shownNamesOf } from './shown-names.js';
import type { Tally } from './tally.js';
import type { TitlesFigures } from './titles/title-tally.js';

/** Results with their mean score and its 95% interval. The score is `null` where there are no games. */
export interface Standing extends Interval, Omit<WinRecord, keyof Moments> {
  readonly games: number;
  readonly score: number | null;
}

/** Where a measure sometimes has no value, its mean is over the `count` that had one, out `of` all. */
export type MeasureMean = Mean & { readonly count?: number; readonly of?: number };

export type Means = Readonly<Record<string, MeasureMean>>;

export interface EntrantFigures extends Standing, Pick<Entrant, 'label' | 'build' | 'strategy' | 'members'> {
  /** Per side. */
  readonly measures: Means;
}

/** A plan's results as plain data. Every interval is 95%. */
export interface Figures {
  readonly games: number;
  /** The field, in the order given. */
  readonly entrants: readonly EntrantFigures[];
  /** Those it played against, if it did not play among itself. */
  readonly against: readonly EntrantFigures[];
  /** Whether all the players are alike, so that only their seats can differ. */
  readonly alike: boolean;
  /** Whether the sides always won and lost together, as in a co-operative game. */
  readonly together: boolean;
  /** What every side would score if none had an edge. `null` where the sides are unlike, or alone. */
  readonly evenScore: number | null;
  readonly shownNames: ShownNames;
  /** Per game. */
  readonly measures: Means;
  /** Per side, over the whole field and over all of `against`. */
  readonly fieldMeasures: Means;
  readonly againstMeasures: Means;
  readonly draws: Rate;
  readonly unfinished: Rate;
  /** For each measure with categories, the share of games in each. */
  readonly shares: Readonly<Record<string, Readonly<Record<string, Rate>>>>;
  readonly length: Readonly<{ measure: string; p5: number; median: number; p95: number }> | null;
  /** From the commonest. */
  readonly scoreLines: readonly (Rate & { readonly line: readonly [number, number] })[];
  /** Each entrant of the field in the games where it met each other entrant. */
  readonly matchups: readonly (Standing & { readonly entrant: string; readonly opponent: string })[];
  /** Whoever sat in each seat. */
  readonly seats: readonly Standing[];
  /** For each flag, the results of the sides that had it: of the field, where the sides are unlike. */
  readonly flags: Readonly<Record<string, Standing>>;
  /** The same for the field alone. */
  readonly fieldFlags: Figures['flags'];
  /** The field pooled by `strategy` and by each trait, where it has more than one value. */
  readonly groups: Readonly<Record<string, Readonly<Record<string, Standing & { readonly entrants: number }>>>>;
  /** `null` but for a campaign. */
  readonly titles: TitlesFigures | null;
}

export function standingOf(record: WinRecord): Standing {
  const { count, wins, draws, losses, unfinished, sum } = record;
  const score = count === 0 ? null : sum / count;
  return { games: count, wins, draws, losses, unfinished, score, ...scoreInterval(record) };
}

type Measures = readonly MeasureDescription[];

function byName<T>(measures: Measures, figure: (measure: MeasureDescription) => T): Record<string, T> {
  return Object.fromEntries(measures.map((measure) => [measure.name, figure(measure)]));
}

const ofKind = (measures: Measures, kind: MeasureDescription['kind']): Measures =>
  measures.filter((measure) => measure.kind === kind);

const meanAmong = (values: Moments, of: number): MeasureMean =>
  values.count === of ? meanOf(values) : { ...meanOf(values), count: values.count, of };

export function figuresOf(tally: Tally): Figures {
  const { games, plan } = tally;
  const { measures, seatMeasures, fixedSeats } = plan.description;
  const [field, against] = [tally.placesOf(false), tally.placesOf(true)];
  const everyone = [...field, ...against];
  const sideMeans = (opponents: boolean): Means => {
    const sides = pooled(tally.placesOf(opponents).map((place) => tally.record([place]))).count;
    return byName(seatMeasures, ({ name }) => meanAmong(tally.sideMoments(name, opponents), sides));
  };
  const seats = range(plan.seats).map((seat) => tally.seatRecord(seat));
  const flagScores = (sides: 'field' | 'all'): Record<string, Standing> =>
    byName(ofKind(seatMeasures, 'flag'), ({ name }) => standingOf(tally.recordWhen(name, sides)));
  const everySide = pooled(seats);
  const entrantFigures = (place: number): EntrantFigures => {
    const { label, build, strategy, members } = plan.entrants[place];
    const record = tally.record([place]);
    const own = byName(seatMeasures, ({ name }) => meanAmong(tally.seatMoments(name, [place]), record.count));
    return { label, ...standingOf(record), measures: own, build, strategy, members };
  };
  const sharesOf = ({ name, categories = [] }: MeasureDescription): Record<string, Rate> =>
    Object.fromEntries(tally.categoryCounts(name).map((count, code) => [categories[code], rateOf(count, games)]));

  return {
    games,
    entrants: field.map(entrantFigures),
    measures: byName(ofKind(measures, 'number'), ({ name }) => meanAmong(tally.gameMoments(name), games)),
    against: against.map(entrantFigures),
    alike: allPlayAlike(tally),
    together: tally.winTogether,
    evenScore: fixedSeats || plan.seats === 1 || games === 0 ? null : everySide.sum / everySide.count,
    shownNames: shownNamesOf(plan),
    fieldMeasures: sideMeans(false),
    againstMeasures: against.length === 0 ? {} : sideMeans(true),
    draws: rateOf(tally.drawn, games),
    unfinished: rateOf(tally.unfinished, games),
    shares: byName(ofKind(measures, 'category'), sharesOf),
    length: lengthOf(tally),
    scoreLines: scoreLinesOf(tally),
    matchups: matchupsOf(tally, field, everyone),
    seats: seats.map(standingOf),
    flags: flagScores(fixedSeats || against.length === 0 ? 'field' : 'all'),
    fieldFlags: flagScores('field'),
    groups: groupsOf(tally, field),
    titles: tally.titles?.figures() ?? null,
  };
}

function lengthOf({ plan, lengths, games }: Tally): Figures['length'] {
  const measure = plan.description.length;
  if (measure === undefined || games === 0) return null;
  const [p5, median, p95] = [0.05, 0.5, 0.95].map((share) => lengths.quantile(share) as number);
  return { measure, p5, median, p95 };
}

function scoreLinesOf({ scoreLines, games }: Tally): Figures['scoreLines'] {
  const lines = [...scoreLines].flatMap(([first, seconds]) =>
    seconds.bins().map(({ value, count }) => ({ line: [first, value] as const, ...rateOf(count, games) })),
  );
  return lines.sort((a, b) => b.count - a.count || a.line[0] - b.line[0] || a.line[1] - b.line[1]);
}

function matchupsOf(tally: Tally, field: readonly number[], everyone: readonly number[]): Figures['matchups'] {
  const { entrants } = tally.plan;
  return field.flatMap((place) =>
    everyone.flatMap((rival) => {
      const record = tally.recordAgainst([place], [rival]);
      return record.count === 0
        ? []
        : [{ entrant: entrants[place].label, opponent: entrants[rival].label, ...standingOf(record) }];
    }),
  );
}

function groupsOf(tally: Tally, field: readonly number[]): Figures['groups'] {
  const { entrants, description } = tally.plan;
  const groupOf = ({ strategy, members }: Entrant, key: string): string => {
    if (key === 'strategy') return strategy;
    return members.every((member) => member[key] === members[0][key]) ? String(members[0][key]) : 'mixed';
  };
  const groups = ['strategy', ...description.traits].flatMap((key) => {
    const byValue = [...groupBy(field, (place) => groupOf(entrants[place], key))];
    const standings = byValue.map(([value, places]) => [
      value,
      { entrants: places.length, ...standingOf(tally.record(places)) },
    ]);
    return standings.length < 2 ? [] : [[key, Object.fromEntries(standings)]];
  });
  return Object.fromEntries(groups);
}
