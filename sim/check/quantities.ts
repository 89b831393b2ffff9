import * as z from 'zod';
import { range } from '../api/dice.js';
import { InputError, refuse } from '../base/errors.js';
import { named, unknown } from '../base/suggestions.js';
import type { MeasureDescription } from '../plan/description.js';
import type { Entrant, Plan } from '../plan/plan.js';
import { scheduleOf } from '../plan/schedule.js';
import { mayMeet } from '../plan/unique-traits.js';
import type { Among, BanTally } from '../reports/ban-tally.js';
import type { Tally } from '../reports/tally.js';
import type { TitleFigures } from '../reports/titles/title-tally.js';
import type { Sample } from '../stats/bounds.js';
import { designEffect, type Moments } from '../stats/intervals.js';
import { bannedIn, optionsNamed, type WorthAsked } from '../worth/asking.js';

/** One figure of a plan's games that can be asserted. */
export interface Quantity {
  /** Unique within a plan, and its key in a baseline: `score of Bludgeon`. */
  readonly name: string;
  /** In words, where the name could be taken for another figure. */
  readonly label?: string | undefined;
  readonly unit: Unit;
  readonly entrant?: Entrant | undefined;
  readonly seat?: number;
  /** Where this is one of several quantities that add up to a known total. */
  readonly whole?: { readonly name: string; readonly parts: number; readonly total: number } | undefined;
  /** For a worth, which is a rate that can be below 0: its option. */
  readonly option?: string;
  /** For a gap: the scores that it is across. */
  readonly across?: readonly Quantity[];
  read(tally: Tally): Sample;
}

/** The file and line of the assertion at a place in its list. */
export type Locator = (place: number) => string;

export const EVERY = 'every';

/** The keys that pick quantities out, in a target or a drift assertion. */
export const selector = z.strictObject({
  entrant: z.string().optional(),
  opponent: z.string().optional(),
  measure: z.string().optional(),
  seat: z.unknown().optional(),
  title: z.string().optional(),
  when: z.string().optional(),
  worth: z.union([z.string(), z.number()]).optional(),
});

export type Selector = z.infer<typeof selector>;

/** `where` is the file and line that messages blame. */
export function selectQuantities(plan: Plan, selected: Selector, where: string): Quantity[] {
  const { entrant, opponent, measure, seat, title, when, worth } = selected;
  if (worth !== undefined) {
    if ((opponent ?? measure ?? title ?? when) !== undefined || (seat !== undefined && entrant !== undefined))
      refuse(where, 'worth takes an entrant, a seat or nothing else');
    const banned = bannedIn(plan);
    const options = optionsNamed(plan.rules, banned, { name: `${worth}`, where });
    return sidesNamed(plan, selected, where).flatMap((among) =>
      options.map((label) => worthOf(plan, label, banned.indexOf(label), among)),
    );
  }
  if (when !== undefined) {
    if ((opponent ?? measure ?? seat ?? title) !== undefined)
      refuse(where, 'when picks a score where a flag is true, so it takes an entrant or nothing else');
    const flags = plan.description.seatMeasures.filter(({ kind }) => kind === 'flag');
    if (flags.length === 0) refuse(where, 'when needs a seat measure that is a flag, and this game has none');
    const { name } = named('flag', flags, when, `${where}: `);
    return entrant === undefined
      ? [scoreWhen(plan, name)]
      : placesNamed(plan, entrant, fieldOf(plan), where).map((place) => scoreWhen(plan, name, place));
  }
  if (seat !== undefined) {
    if ((entrant ?? opponent ?? measure ?? title) !== undefined) {
      refuse(where, "seat picks a seat's score, so it takes no entrant, opponent, measure or title");
    }
    return seatsNamed(plan, seat, where).map((each) => seatScore(plan, each));
  }
  if (title !== undefined) {
    if (entrant === undefined || (opponent ?? measure) !== undefined) {
      refuse(where, 'title picks the odds of a title, so it needs an entrant and no opponent or measure');
    }
    const places = placesNamed(plan, entrant, fieldOf(plan), where);
    const titles = title === EVERY ? titleNames(plan, where) : [title];
    return titles.flatMap((each) => places.map((place) => titleOdds(plan, place, each, where)));
  }
  if (opponent !== undefined) {
    if (entrant === undefined || measure !== undefined) {
      refuse(where, "opponent picks a matchup's score, so it needs an entrant and no measure");
    }
    return pairsOf(plan, entrant, opponent, where).map(([place, rival]) => matchup(plan, place, rival));
  }
  if (entrant === undefined) {
    if (measure === undefined)
      refuse(where, `name an entrant (or "${EVERY}"), a measure, or both; or else a seat, a when or a worth`);
    return [gameMeasure(plan, measure, where)];
  }
  const places = placesNamed(plan, entrant, fieldOf(plan), where);
  if (measure === undefined) return scoresOf(plan, places);
  const described = named('measure of an entrant', plan.description.seatMeasures, measure, `${where}: `);
  return places.map((place) => sideMeasure(described, [place], plan.entrants[place]));
}

/** For each pair, a quantity that is over a half when the entrant beats the rival. */
export function selectLeads(plan: Plan, entrant: string, rival: string, where: string): Quantity[] {
  return pairsOf(plan, entrant, rival, where).map((pair) => (plan.seats === 2 ? matchup : lead)(plan, ...pair));
}

const everyone = ({ entrants }: Plan): number[] => range(entrants.length);
const fieldOf = (plan: Plan): number[] => everyone(plan).filter((place) => !plan.entrants[place].against);

/** By label, or else by build or in another letter case. */
function placesNamed(plan: Plan, name: string, every: number[], where: string): number[] {
  if (name === EVERY) return every;
  const labels = plan.entrants.map(({ label }) => label);
  if (labels.includes(name)) return [labels.indexOf(name)];
  const alike = (text: string): boolean => text.toLowerCase() === name.toLowerCase();
  const places = everyone(plan).filter((place) => alike(labels[place]) || alike(plan.entrants[place].build));
  if (places.length > 0) return places;
  refuse(where, unknown('entrant', name, [EVERY, ...labels]));
}

function seatsNamed({ seats }: Plan, seat: unknown, where: string): number[] {
  const chosen = range(seats).filter((each) => seat === EVERY || seat === each);
  if (chosen.length > 0) return chosen;
  refuse(where, `seat must be "${EVERY}" or a number from 0 to ${seats - 1}, not ${JSON.stringify(seat)}`);
}

function pairsOf(plan: Plan, entrant: string, opponent: string, where: string): [number, number][] {
  const { entrants, seats } = plan;
  const opposed = entrants.some(({ against }) => against);
  const meet = (a: number, b: number): boolean => {
    const opponents = +entrants[a].against + +entrants[b].against;
    if (!mayMeet(entrants[a], entrants[b], plan.description.unique)) return false;
    return a !== b && seats > 1 && (!opposed || opponents === 1 || (opponents === 2 && seats > 2));
  };
  const rivals = placesNamed(plan, opponent, everyone(plan), where);
  const pairs = placesNamed(plan, entrant, fieldOf(plan), where).flatMap((place) =>
    rivals.filter((rival) => meet(place, rival)).map((rival): [number, number] => [place, rival]),
  );
  if (pairs.length === 0) refuse(where, `"${entrant}" and "${opponent}" never meet in these games`);
  return pairs;
}

function sampleOf({ count, sum, squares }: Moments, unit: Unit): Sample {
  const mean = count === 0 ? 0 : sum / count;
  if (unit === 'rate') return { count, mean };
  return { count, mean, deviation: Math.sqrt(Math.max(0, squares - sum * mean) / Math.max(1, count - 1)) };
}

function scoresOf(plan: Plan, places: readonly number[]): Quantity[] {
  const { entrants, seats } = plan;
  const amongThemselves = seats > 1 && fieldOf(plan).length === entrants.length;
  // Where some play more often than others, the scores have no set total.
  const addsUp = amongThemselves && scheduleOf(plan).fewest === undefined;
  const whole = { name: `the field's scores`, parts: entrants.length, total: entrants.length / seats };
  return places.map((place) => ({
    name: `score of ${entrants[place].label}`,
    unit: 'rate',
    entrant: entrants[place],
    whole: addsUp ? whole : undefined,
    read: (tally) => sampleOf(tally.record([place]), 'rate'),
  }));
}

/** For the lines of a config that name options. A plan must measure those before the lines are resolved. */
export function worthsAsked(lines: readonly Selector[], whereIs: Locator): WorthAsked[] {
  return lines.flatMap(({ worth, seat, entrant }, place) =>
    worth === undefined ? [] : { name: `${worth}`, where: whereIs(place), isApart: (seat ?? entrant) !== undefined },
  );
}

/** Those that bans fall on: some seats, some entrants of the field, or else all as one. */
function sidesNamed(plan: Plan, { seat, entrant }: Selector, where: string): (Among | undefined)[] {
  if (seat !== undefined && plan.description.fixedSeats)
    refuse(where, 'the field always has seat 0, so worth takes no seat');
  if (seat !== undefined) return seatsNamed(plan, seat, where).map((place) => ({ by: 'seat', place }));
  if (entrant === undefined) return [undefined];
  const places = placesNamed(plan, entrant, fieldOf(plan), where).filter((place) => !plan.entrants[place].against);
  if (places.length === 0) refuse(where, `worth is measured for the field, and "${entrant}" is an opponent`);
  return places.map((place) => ({ by: 'entrant', place }));
}

function worthOf({ entrants }: Plan, option: string, ban: number, among: Among | undefined): Quantity {
  const whose =
    among === undefined ? '' : among.by === 'seat' ? ` in seat ${among.place}` : ` to ${entrants[among.place].label}`;
  return {
    name: `${WORTH_OF}${option}${whose}`,
    unit: 'rate',
    option,
    read: (tally) => sampleOf((tally.bans as BanTally).loss(ban, among), 'number'),
  };
}

export const WORTH_OF = 'worth of ';

function scoreWhen(plan: Plan, flag: string, place?: number): Quantity {
  const entrant = place === undefined ? undefined : plan.entrants[place];
  return {
    name: `score of ${entrant?.label ?? 'the field'} when ${flag}`,
    unit: 'rate',
    entrant,
    read(tally) {
      const record = place === undefined ? tally.recordWhen(flag, 'field') : tally.entrantsRecordWhen(flag, [place]);
      return { ...sampleOf(record, 'rate'), count: Math.floor(record.count / designEffect(record)) };
    },
  };
}

function seatScore(plan: Plan, seat: number): Quantity {
  return {
    name: `score in seat ${seat}`,
    unit: 'rate',
    seat,
    whole: plan.seats > 1 ? { name: `the seats' scores`, parts: plan.seats, total: 1 } : undefined,
    read: (tally) => sampleOf(tally.seatRecord(seat), 'rate'),
  };
}

function bothSides({ entrants }: Plan, place: number, rival: number): Quantity['whole'] {
  const labels = [entrants[place].label, entrants[rival].label].sort();
  return { name: `the results of ${labels.join(' and ')} against each other`, parts: 2, total: 1 };
}

function matchup(plan: Plan, place: number, rival: number): Quantity {
  return {
    name: `score of ${plan.entrants[place].label} against ${plan.entrants[rival].label}`,
    unit: 'rate',
    entrant: plan.entrants[place],
    whole: plan.seats === 2 ? bothSides(plan, place, rival) : undefined,
    read: (tally) => sampleOf(tally.recordAgainst([place], [rival]), 'rate'),
  };
}

/** Among more than two sides: the pair's own games, with whatever the others won split evenly between the two. */
function lead(plan: Plan, place: number, rival: number): Quantity {
  return {
    name: `head-to-head of ${plan.entrants[place].label} against ${plan.entrants[rival].label}`,
    unit: 'rate',
    entrant: plan.entrants[place],
    whole: bothSides(plan, place, rival),
    read(tally) {
      const own = sampleOf(tally.recordAgainst([place], [rival]), 'rate');
      const theirs = sampleOf(tally.recordAgainst([rival], [place]), 'rate');
      return { count: own.count, mean: (1 + own.mean - theirs.mean) / 2 };
    },
  };
}

function sideMeasure({ name, kind }: MeasureDescription, places: readonly number[], entrant?: Entrant): Quantity {
  const unit = kind === 'flag' ? 'rate' : 'number';
  const whose = entrant?.label ?? 'the field';
  return {
    name: `${name} of ${whose}`,
    label: kind === 'flag' ? `how often ${name} is true for ${whose}` : undefined,
    unit,
    entrant,
    read(tally) {
      const sample = sampleOf(tally.seatMoments(name, places), unit);
      // Sides in one game are not independent, so together they count once.
      return { ...sample, count: Math.min(sample.count, tally.games) };
    },
  };
}

function gameMeasure(plan: Plan, wanted: string, where: string): Quantity {
  const { measures, seatMeasures } = plan.description;
  const share = (name: string, count: (tally: Tally) => number, whole?: Quantity['whole']): Quantity => ({
    name,
    unit: 'rate',
    whole,
    read: (tally) => ({ count: tally.games, mean: count(tally) / tally.games }),
  });
  const own = measures.flatMap(({ name, categories }): Quantity[] => {
    if (!categories) return [{ name, unit: 'number', read: (tally) => sampleOf(tally.gameMoments(name), 'number') }];
    const whole = { name: `the shares of ${name}`, parts: categories.length, total: 1 };
    return categories.map((each, code) => share(`${name}.${each}`, (tally) => tally.categoryCounts(name)[code], whole));
  });
  const perGame = [...own, share('draws', (tally) => tally.drawn), share('unfinished', (tally) => tally.unfinished)];
  const found = named('measure', [...perGame, ...seatMeasures], wanted, `${where}: `);
  return 'read' in found ? found : sideMeasure(found, fieldOf(plan));
}

/** All of a tally's title figures are worked out together, so once a look is enough. */
const latest = new WeakMap<Tally, { readonly games: number; readonly titles: readonly TitleFigures[] }>();

function titlesOf(tally: Tally): readonly TitleFigures[] {
  const known = latest.get(tally);
  if (known?.games === tally.games) return known.titles;
  const titles = tally.titles?.figures().titles ?? [];
  latest.set(tally, { games: tally.games, titles });
  return titles;
}

function titleNames({ description, mode }: Plan, where: string): readonly string[] {
  if (description.titles === undefined) refuse(where, `${mode} is not a campaign, so it has no titles`);
  return description.titles.names;
}

/** The chance that an entrant, or any member of it, ends a campaign with the title. */
function titleOdds(plan: Plan, place: number, title: string, where: string): Quantity {
  const names = titleNames(plan, where);
  if (!names.includes(title)) refuse(where, unknown('title', title, names));
  return {
    name: `odds of ${title} for ${plan.entrants[place].label}`,
    unit: 'rate',
    entrant: plan.entrants[place],
    read(tally) {
      const { of, rate } = titlesOf(tally)[names.indexOf(title)].sides[place];
      return { count: of, mean: rate ?? 0 };
    },
  };
}

/** A rate is a score or a share of games, from 0 to 1. A number is a measure's mean, in its own units. */
export type Unit = 'rate' | 'number';

/** As written in a config: `40%` or `12.5`. */
type Amount = string | number;

const PERCENTAGE = /^(-?(?:\d+\.?\d*|\.\d+)) ?%$/;

export const amount = z.custom<Amount>(
  (value) => typeof value === 'number' || (typeof value === 'string' && PERCENTAGE.test(value)),
  'must be a percentage such as 40%, or a plain number for a mean',
);

/** A rate needs its % sign, since a bare 1 could mean one point or all of them. `what` begins the message. */
export function readAmount(written: Amount, unit: Unit, what: string, least = 0): number {
  if (typeof written === 'number') {
    if (unit === 'number') return written;
    throw new InputError(`${what} is for a rate, so write it as a percentage with its % sign, not ${written}`);
  }
  if (unit === 'number') throw new InputError(`${what} is for a mean, so write it as a plain number, not ${written}`);
  const rate = Number(`${PERCENTAGE.exec(written)?.[1]}e-2`);
  if (rate > 1) throw new InputError(`${what} cannot be over 100%`);
  if (rate < least) throw new InputError(`${what} cannot be under ${100 * least}%`);
  return rate;
}

export function readPositive(written: Amount, unit: Unit, what: string): number {
  const value = readAmount(written, unit, what);
  if (value > 0) return value;
  throw new InputError(`${what} must be more than 0, as no number of games measures a figure exactly`);
}
