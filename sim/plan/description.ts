import type { AnyGame, Leading, Titles } from '../api/contract.js';
import { type AnyMode, type BuildSpace, type GameDefinition, type Stat, underRules } from '../api/definition.js';
import { InputError } from '../base/errors.js';
import { actionColumn } from '../base/words.js';
import { COMEBACK } from '../engine/comeback.js';
import { uniqueTraitsOf } from './unique-traits.js';

export type ColumnType = 'uint8' | 'int16' | 'int32' | 'float64';

export function narrowestType(min: number, max: number): ColumnType {
  if (!Number.isInteger(min) || !Number.isInteger(max)) return 'float64';
  if (min >= 0 && max < 2 ** 8) return 'uint8';
  if (min >= -(2 ** 15) && max < 2 ** 15) return 'int16';
  return min >= -(2 ** 31) && max < 2 ** 31 ? 'int32' : 'float64';
}

export interface MeasureDescription {
  readonly name: string;
  readonly label: string;
  /** An `action` counts how often a side made one kind of choice. */
  readonly kind: 'number' | 'category' | 'flag' | 'action';
  /** The width that it is stored in, unless a value needs more. */
  readonly type: ColumnType;
  readonly categories?: readonly string[];
  /** Marks the flag that a game's `comeback` adds: whether the side was ever behind. */
  readonly behind?: true;
}

export interface SeriesDescription {
  readonly name: string;
  readonly label: string;
  /** Whether each side has its own. */
  readonly perSeat: boolean;
  readonly standing?: Leading;
}

export type TitlesDescription = Omit<Titles<unknown>, 'holder'>;

/** What reports need to know about a game, as plain data, so that a stored run can be read without the game's code. */
export interface GameDescription {
  readonly title: string;
  readonly credit?: string | undefined;
  readonly caveat?: string | undefined;
  /** What one game is called, and many. */
  readonly noun: readonly [one: string, many: string];
  /** What one member of the field is called. */
  readonly memberNoun: string;
  /** Whether the seats are unlike, so that the field always has seat 0. */
  readonly fixedSeats: boolean;
  readonly stats: readonly Stat[];
  readonly traits: readonly string[];
  /** The traits that no two sides at a table may share, if there are any. */
  readonly unique?: readonly string[];
  /** The rules keys whose defaults the game's author gave. */
  readonly stated: readonly string[];
  readonly measures: readonly MeasureDescription[];
  /** The game's own, then one for each counted action, then whether it fell behind. An older run may lack the last. */
  readonly seatMeasures: readonly MeasureDescription[];
  readonly length?: string | undefined;
  readonly scoreLine?: readonly [string, string] | undefined;
  /** Completes "A comeback is a win after…", if the game says what one is. `COMEBACK` is then the last measure. */
  readonly comeback?: string | undefined;
  /** Whether its strategies are given views in place of the state. */
  readonly secrets?: true;
  /** If any entrant searches or plays perfectly: a line on what it can see. */
  readonly sight?: string | undefined;
  /** The game's and then its sides', if it has any. */
  readonly series?: readonly SeriesDescription[];
  /** With `series`: what one tick of their clock is called, and many. */
  readonly clock?: readonly [one: string, many: string];
  /** Only a campaign has them. */
  readonly titles?: TitlesDescription | undefined;
}

export function describeGame(
  definition: GameDefinition,
  mode: AnyMode,
  rules: unknown,
  game: AnyGame,
): GameDescription {
  const space: BuildSpace = mode.builds === undefined ? { stats: [] } : underRules(mode.builds.space, rules);
  const measures = describeMeasures(game.measures);
  if (game.comeback !== undefined) measures.push({ ...COMEBACK, label: 'Comeback', kind: 'category', type: 'uint8' });
  const length = measures.find(({ name }) => name === game.length);
  // A side seldom makes one choice more often than the game is long.
  const seatMeasures = [...describeMeasures(game.seatMeasures), ...describeActions(game, length?.type ?? 'int16')];
  if (game.comeback !== undefined) seatMeasures.push(describeBehind(seatMeasures));
  const unique = uniqueTraitsOf(mode, rules);
  return {
    title: definition.title,
    credit: definition.credit,
    caveat: [definition.caveat, mode.caveat].filter(Boolean).join('\n') || undefined,
    noun: mode.noun ?? ['game', 'games'],
    memberNoun: mode.builds?.noun ?? 'player',
    fixedSeats: mode.opponents !== undefined,
    stats: space.stats,
    traits: (space.traits ?? []).filter(({ dormant }) => !dormant).map(({ key }) => key),
    ...(unique.length > 0 && { unique }),
    stated: definition.rules.stated ?? [],
    measures,
    seatMeasures,
    length: game.length,
    scoreLine: game.scoreLine,
    comeback: game.comeback?.after,
    titles: game.titles && describeTitles(game.titles),
    ...(game.view && { secrets: true }),
    ...describeSeries(game),
  };
}

/** The measures that the game declared. */
export function ownMeasures({ measures, comeback }: GameDescription): MeasureDescription[] {
  return measures.filter(({ name }) => comeback === undefined || name !== COMEBACK.name);
}

/** Comebacks are left out, as they mean little without their definition. */
export function ownCategories(description: GameDescription): MeasureDescription[] {
  return ownMeasures(description).filter(({ kind }) => kind === 'category');
}

/** The flags that the game declared. */
export function ownFlags({ seatMeasures }: GameDescription): MeasureDescription[] {
  return seatMeasures.filter(({ kind, behind }) => kind === 'flag' && !behind);
}

export function behindFlagOf({ seatMeasures }: GameDescription): string | undefined {
  return seatMeasures.find(({ behind }) => behind)?.name;
}

/** Without the parts that an older run of the same game may lack. Such a run can still be resumed and merged. */
export function leastOf(whole: GameDescription): GameDescription {
  const { seatMeasures, titles, sight, series, clock, ...description } = whole;
  return {
    ...description,
    seatMeasures: seatMeasures.filter(({ behind }) => !behind),
    titles: titles && { ...titles, lastRound: undefined },
  };
}

/** The game's own measures have first claim on a name. */
function describeBehind(own: readonly MeasureDescription[]): MeasureDescription {
  let name = 'fellBehind';
  while (own.some((measure) => measure.name.toLowerCase() === name.toLowerCase())) name += 'Once';
  return { name, label: 'Fell behind', kind: 'flag', type: 'uint8', behind: true };
}

function describeTitles({ names, rounds, roundNoun, lastRound }: TitlesDescription): TitlesDescription {
  if (names.length === 0 || new Set(names).size < names.length) {
    throw new InputError(`the game's titles need at least one name, and none twice, not ${JSON.stringify(names)}`);
  }
  if (!Number.isInteger(rounds) || rounds < 1)
    throw new InputError(`the game's titles need 1 or more rounds, not ${rounds}`);
  return { names, rounds, roundNoun, ...(lastRound && { lastRound }) };
}

function describeMeasures(measures: AnyGame['measures'] | AnyGame['seatMeasures'] = {}): MeasureDescription[] {
  return Object.entries(measures).map(([name, measure]): MeasureDescription => {
    const { label } = measure;
    if ('categories' in measure)
      return { name, label, kind: 'category', type: 'uint8', categories: measure.categories };
    if ('flag' in measure) return { name, label, kind: 'flag', type: 'uint8' };
    const type = measure.max === undefined ? 'int32' : narrowestType(measure.min ?? 0, measure.max);
    return { name, label, kind: 'number', type };
  });
}

function describeSeries({ series = {}, seatSeries = {}, clock }: AnyGame): Pick<GameDescription, 'series' | 'clock'> {
  const all = [
    ...Object.entries(series).map(([name, { label }]) => ({ name, label, perSeat: false })),
    ...Object.entries(seatSeries).map(([name, { label, standing }]) => {
      return { name, label, perSeat: true, ...(standing && { standing }) };
    }),
  ];
  return all.length === 0 ? {} : { series: all, clock: clock?.noun ?? ['step', 'steps'] };
}

function describeActions({ actions = [] }: AnyGame, type: ColumnType): MeasureDescription[] {
  return actions.map((action) => ({ name: actionColumn(action), label: action, kind: 'action', type }));
}
