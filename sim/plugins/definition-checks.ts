// What each part of a designer's definition may be.
import type {
  AnyGame,
  CategoryMeasure,
  Chart,
  Clock,
  Comeback,
  FlagMeasure,
  Hints,
  NumberMeasure,
  SeatSeries,
  Series,
  Titles,
} from '../api/contract.js';
import type {
  AnyMode,
  AnyRole,
  BuildSpace,
  Builds,
  GameDefinition,
  RulesDefinition,
  Stat,
  Trait,
} from '../api/definition.js';
import type { PlainStrategy, PreparedStrategy, ShortBuilds, ShortGame } from '../api/short-form.js';
import { isMapValue, type KeyPath } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { MAX_SEATS } from '../engine/seeded-dice.js';
import {
  type Check,
  type Checks,
  code,
  data,
  flag,
  keys,
  listOf,
  map,
  mapOf,
  must,
  namesOf,
  number,
  optional,
  orCode,
  plainData,
  refuse,
  text,
  whole,
  word,
} from './checks.js';
import { piles } from './pile-checks.js';

/** A category is stored as one byte. */
const MOST_CATEGORIES = 255;
const LARGEST_STAT = 1000;
/** Keys that mean something else in a roster, or in the SQL table of entrants. */
const NOT_FOR_BUILDS = ['name', 'strategy', 'members', 'run', 'entrant', 'position', 'build', 'against'];

const pair = listOf(text, 2, 2);
const version = optional(whole(0, Number.MAX_SAFE_INTEGER));
const statValue = whole(-LARGEST_STAT, LARGEST_STAT);

/** An object whose `default`, if it has one, lies from its `min` to its `max`. */
function bounded(checks: Readonly<Record<string, Check>>): Check {
  return (value, path) => {
    keys(checks)(value, path);
    const { min, max, default: usual = min } = value as { min: number; max: number; default?: number };
    if (min > max) refuse(path, `has a min of ${min}, above its max of ${max}`);
    if (usual < min || usual > max) refuse(path, `has a default of ${usual}, outside ${min} to ${max}`);
  };
}

export function count(most: number): Check {
  const size = whole(1, most);
  return (value, path) =>
    (isMapValue(value) ? bounded({ min: size, max: size, default: optional(size) }) : size)(value, path);
}

const buildKey: Check = (value, path) => {
  word(value, path);
  if (NOT_FOR_BUILDS.includes(String(value).toLowerCase())) refuse(path, `cannot be called "${value}"; rename it`);
};

const parameter = bounded({
  description: optional(text),
  default: number,
  min: number,
  max: number,
  whole: optional(flag),
});

export const strategy: Check = orCode((value, path) => {
  must('a function, or an object with "choose" or "create"', isMapValue)(value, path);
  const facts = {
    description: optional(text),
    version,
    parameters: optional(mapOf(parameter)),
    game: optional(text),
    modes: optional(namesOf(1)),
    looksAhead: optional(flag),
    fault: optional(code),
  };
  const prepared = { ...facts, create: code } satisfies Checks<PreparedStrategy<unknown, unknown, unknown>>;
  const plain = { ...facts, choose: code } satisfies Checks<PlainStrategy<unknown, unknown, unknown>>;
  keys('create' in (value as object) ? prepared : plain)(value, path);
});

function measure(other: 'categories' | 'flag', checks: Readonly<Record<string, Check>>): Check {
  const common = { label: optional(text), of: code };
  const numeric = { ...common, min: optional(number), max: optional(number) } satisfies Checks<NumberMeasure<unknown>>;
  return orCode((value, path) => keys(other in Object(value) ? { ...common, ...checks } : numeric)(value, path));
}

const categories = { categories: namesOf(1, MOST_CATEGORIES) } satisfies Partial<Checks<CategoryMeasure<unknown>>>;
const flagged = { flag: must('true', (value) => value === true) } satisfies Partial<Checks<FlagMeasure<unknown>>>;

const series = { label: optional(text), of: code } satisfies Checks<Series<unknown>>;
const standing = must(
  "'highest' or 'lowest', whichever is in the lead",
  (value) => value === 'highest' || value === 'lowest',
);
const seatSeries = { ...series, standing: optional(standing) } satisfies Checks<SeatSeries<unknown>>;

const gameSeries: Check = (value, path) => {
  if ('standing' in Object(value))
    refuse(path, 'cannot be the standing, as it is not of a side; put it under "seatSeries"');
  keys(series)(value, path);
};

/** What the checks of single keys cannot see. */
function seriesTogether({ series = {}, seatSeries = {}, clock }: AnyGame, path: KeyPath): void {
  const names = [...Object.keys(series), ...Object.keys(seatSeries)];
  const twice = Object.keys(seatSeries).find((name) => Object.hasOwn(series, name));
  if (twice !== undefined) refuse([...path, 'seatSeries', twice], 'is also one of the "series"; rename it');
  if (names.length > LIMITS.series)
    refuse([...path, 'series'], `and seatSeries can number ${LIMITS.series} between them, not ${names.length}`);
  const [first, second] = Object.keys(seatSeries).filter((name) => seatSeries[name].standing !== undefined);
  if (second !== undefined) refuse([...path, 'seatSeries', second], `cannot be the standing, as "${first}" is`);
  if (clock !== undefined && names.length === 0)
    refuse([...path, 'clock'], 'does nothing without "series" or "seatSeries"');
}

export const comeback = keys({ after: text, behind: code, remembered: optional(flag) } satisfies Checks<
  Comeback<unknown>
>);

const hints = keys({ progress: optional(code), view: optional(code), option: optional(code) } satisfies Checks<
  Hints<unknown>
>);

const play = {
  start: code,
  step: code,
  copy: optional(code),
  key: optional(code),
  view: optional(code),
  redeal: optional(code),
  piles: optional(piles),
  seatsAlike: optional(flag),
  chart: optional(
    keys({ rows: text, columns: text, cap: optional(whole(0, Number.MAX_SAFE_INTEGER)), place: code } satisfies Checks<
      Chart<unknown>
    >),
  ),
  actions: optional(namesOf()),
  optionName: optional(code),
  boardToShow: optional(code),
  promptToShow: optional(code),
  measures: optional(mapOf(measure('categories', categories))),
  seatMeasures: optional(mapOf(measure('flag', flagged))),
  series: optional(mapOf(orCode(gameSeries))),
  seatSeries: optional(mapOf(orCode(keys(seatSeries)))),
  clock: optional(keys({ noun: pair, of: optional(code) } satisfies Checks<Clock<unknown>>)),
  length: optional(text),
  scoreLine: optional(pair),
};

const titles = keys({
  names: namesOf(1),
  rounds: whole(1, LIMITS.steps),
  roundNoun: pair,
  lastRound: optional(text),
  holder: code,
} satisfies Checks<Titles<unknown>>);

const gameKeys = keys({
  ...play,
  comeback: optional(comeback),
  titles: optional(titles),
  hints: optional(hints),
} satisfies Checks<AnyGame>);

export const game: Check = (value, path) => {
  gameKeys(value, path);
  seriesTogether(value as AnyGame, path);
  const { view, redeal, piles } = value as AnyGame;
  if (piles !== undefined && (view ?? redeal) !== undefined)
    refuse(
      [...path, 'piles'],
      `makes "view" and "redeal", so the game cannot also have its own "${view ? 'view' : 'redeal'}"`,
    );
  if (redeal !== undefined && view === undefined)
    refuse([...path, 'redeal'], 'does nothing without a "view", which says what each seat may know');
};

export const buildSpace = keys({
  stats: listOf(bounded({ key: buildKey, short: text, min: statValue, max: statValue } satisfies Checks<Stat>)),
  budget: optional(keys({ points: number, spendAll: flag, key: text })),
  traits: optional(
    listOf(
      keys({
        key: buildKey,
        values: namesOf(1),
        default: orCode(text),
        dormant: optional(flag),
        unique: optional(flag),
      } satisfies Checks<Trait>),
    ),
  ),
  distinct: optional(namesOf()),
  fault: optional(code),
} satisfies Checks<BuildSpace>);

const builds = keys({
  noun: text,
  space: orCode(buildSpace),
  roster: optional(orCode(data)),
  rosterIsDefault: optional(flag),
  defaultFieldSize: optional(whole(1, LIMITS.entrants)),
  names: optional(data),
} satisfies Checks<Builds<unknown>>);

const role = {
  builds: optional(builds),
  teamSize: optional(orCode(count(LIMITS.entrants))),
  sideNoun: optional(text),
  furtherKeys: optional(
    keys({
      member: optional(namesOf()),
      side: optional(namesOf()),
      file: optional(namesOf()),
      tables: optional(mapOf(namesOf(1))),
    }),
  ),
  strategies: optional(mapOf(strategy)),
  defaultStrategy: optional(text),
} satisfies Checks<AnyRole>;

const format = {
  noun: optional(pair),
  seats: optional(count(MAX_SEATS)),
  stepLimit: optional(whole(1, LIMITS.steps)),
};

const mode = keys({
  ...role,
  ...format,
  description: optional(text),
  opponents: optional(keys(role)),
  caveat: optional(text),
  defaultGames: optional(whole(1, LIMITS.games)),
  readField: optional(code),
  create: code,
} satisfies Checks<AnyMode>);

const about = {
  name: optional(word),
  title: optional(text),
  description: optional(text),
  credit: optional(text),
  caveat: optional(text),
  version,
};

const tuning = {
  schema: optional(must('a zod schema', (value) => typeof Object(value).safeParse === 'function')),
  variants: optional(mapOf(data)),
  stated: optional(listOf(text)),
};

const rules: Check = (value, path) => {
  map(value, path);
  plainData(value, path);
  if ('game' in (value as object)) refuse([...path, 'game'], 'is how a rules file names its game; rename it');
};

export const fullGame = keys({
  ...about,
  rules: optional(
    keys({
      ...tuning,
      defaults: (value, path) => typeof value === 'string' || rules(value, path),
      rowHeadings: optional((value, path) => {
        map(value, path);
        for (const [key, heading] of Object.entries(value as object)) text(heading, [...path, key]);
      }),
    } satisfies Checks<RulesDefinition<unknown>>),
  ),
  modes(value, path) {
    mapOf(mode)(value, path);
    if (Object.keys(value as object).length === 0) refuse(path, 'must hold at least one mode');
  },
} satisfies Checks<GameDefinition>);

function buildParts(check: Check): Check {
  return optional((value, path) => {
    mapOf(check)(value, path);
    for (const key of Object.keys(value as object)) buildKey(key, [...path, key]);
  });
}

export const shortBuilds = keys({
  stats: buildParts((value, path) => {
    listOf(statValue, 2, 2)(value, path);
    must('[lowest, highest]', (range) => (range as number[])[0] <= (range as number[])[1])(value, path);
  }),
  points: optional(must('a whole number', Number.isInteger)),
  traits: buildParts(namesOf(1)),
  unique: optional(namesOf()),
  roster: optional(listOf(map)),
} satisfies Checks<ShortBuilds>);

export const shortGame = keys({
  ...about,
  ...format,
  ...tuning,
  ...play,
  rules: optional(rules),
  builds: optional(orCode(shortBuilds)),
  comeback: optional(orCode(comeback)),
  hints: optional(orCode(hints)),
  strategies: role.strategies,
} satisfies Checks<ShortGame>);
