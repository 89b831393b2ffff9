import type { AnyGame } from '../api/contract.js';
import { type AnyMode, type BuildSpace, type Builds, underRules } from '../api/definition.js';
import type { Player, ShortBuilds, ShortGame } from '../api/short-form.js';
import { pick } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { unknown } from '../base/suggestions.js';
import { inWords } from '../base/words.js';
import { cardListsIn, withoutSheets, withSheetsRead } from './card-lists.js';
import { refuse } from './checks.js';
import { shortBuilds } from './definition-checks.js';
import { ONLY_MODE } from './plugin.js';

/** Numbered players would be mistaken for seats, which they take in turn. */
const NAMES = [
  ['Ada', 'Bram', 'Cleo', 'Dev', 'Edie', 'Finn', 'Gita', 'Hugo', 'Ines', 'Jo'],
  ['Kit', 'Lars', 'Mei', 'Nico', 'Odile', 'Pip', 'Quinn', 'Rosa', 'Sami', 'Tess'],
  ['Uma', 'Vik', 'Wren', 'Xena', 'Yusuf', 'Zoe', 'Arlo', 'Bea', 'Cyrus', 'Dora'],
  ['Emil', 'Fay', 'Gus', 'Hana', 'Ivo', 'June', 'Kofi', 'Lena', 'Milo', 'Nell'],
];

const NO_BUILDS: Builds<unknown> = { noun: 'player', space: { stats: [] }, names: NAMES };

function spaceOf({ stats = {}, points, traits = {}, unique = [] }: ShortBuilds): BuildSpace {
  return {
    stats: Object.entries(stats).map(([key, [min, max]]) => ({
      key,
      short: inWords(key).replaceAll(' ', ''),
      min,
      max,
    })),
    budget: points === undefined ? undefined : { points, spendAll: true, key: 'builds.points' },
    traits: Object.entries(traits).map(([key, values]) => ({
      key,
      values,
      default: values[0],
      unique: unique.includes(key),
    })),
  };
}

/** Where builds are only traits, such as factions, the default field is every combination of them. */
function rosterOf({ roster, stats = {}, traits = {} }: ShortBuilds): readonly object[] {
  if (roster !== undefined || Object.keys(stats).length > 0) return roster ?? [];
  const combine = (sheets: Record<string, string>[], [key, values]: [string, readonly string[]]): typeof sheets =>
    sheets.flatMap((sheet) => values.map((value) => ({ ...sheet, [key]: value }))).slice(0, LIMITS.entrants + 1);
  const sheets = Object.entries(traits).reduce(combine, [{}]);
  return sheets.map((sheet) => ({ name: Object.values(sheet).join(' ') || undefined, ...sheet }));
}

function buildsOf(file: string, own: NonNullable<ShortGame['builds']>, defaults: unknown): Builds<unknown> {
  const under = (rules: unknown): ShortBuilds => {
    const builds = underRules(own, rules);
    shortBuilds(builds, [file, 'builds']);
    const traits = Object.keys(builds.traits ?? {});
    const stray = builds.unique?.find((key) => !traits.includes(key));
    if (stray !== undefined) refuse([file, 'builds', 'unique'], `names an ${unknown('trait', stray, traits)}`);
    if (Object.keys({ ...builds.stats, ...builds.traits }).length === 0)
      refuse([file, 'builds'], 'needs stats or traits');
    return builds;
  };
  const lists = typeof own === 'function' ? cardListsIn(defaults, [file, 'rules']) : [];
  const hasRoster = (): boolean =>
    rosterOf(under(withSheetsRead(withoutSheets(defaults, lists), lists).rules)).length > 0;
  // A stored run loads its game when the sheets may be gone.
  let known = lists.length === 0 ? hasRoster() : undefined;
  return {
    ...NO_BUILDS,
    space: (rules) => spaceOf(under(rules)),
    roster: (rules) => rosterOf(under(rules)),
    get rosterIsDefault() {
      known ??= hasRoster();
      return known;
    },
  };
}

function gameOf(own: ShortGame, rules: unknown): AnyGame {
  const { actions, measures, seatMeasures, length, scoreLine, seatsAlike, chart, piles } = own;
  const [copy, key] = [own.copy?.bind(own), own.key?.bind(own)];
  const [view, redeal] = [own.view?.bind(own), own.redeal?.bind(own)];
  const optionName = own.optionName?.bind(own);
  const [boardToShow, promptToShow] = [own.boardToShow?.bind(own), own.promptToShow?.bind(own)];
  return {
    ...({ actions, measures, seatMeasures, length, scoreLine, seatsAlike, chart, copy } as Partial<AnyGame>),
    ...(pick(own, 'series', 'seatSeries', 'clock') as Partial<AnyGame>),
    piles,
    view,
    redeal,
    comeback: own.comeback && underRules(own.comeback, rules),
    hints: own.hints && (underRules(own.hints, rules) as AnyGame['hints']),
    key: key && ((state) => key(state, rules)),
    optionName: optionName && ((option, asked) => optionName(option, asked, rules)),
    boardToShow: boardToShow && ((view, seat) => boardToShow(view, seat, rules)),
    promptToShow: promptToShow && ((options, asked) => promptToShow(options, asked, rules)),
    start: (sides) =>
      own.start(
        sides.map(({ members }) => members[0] as Player<string, never>),
        rules,
      ),
    step: (state, table) => own.step(state, table, rules),
  };
}

/** The short form of a game, once checked, as a designer could have written it in full. */
export function inFull(file: string, own: ShortGame): object {
  const {
    name,
    title,
    description,
    credit,
    caveat,
    version,
    rules = {},
    schema,
    variants,
    noun,
    seats,
    stepLimit,
  } = own;
  const mode: AnyMode = {
    description: 'The only one.',
    noun,
    seats,
    stepLimit,
    builds: own.builds === undefined ? NO_BUILDS : buildsOf(file, own.builds, rules),
    strategies: own.strategies as AnyMode['strategies'],
    create: (inForce) => gameOf(own, inForce),
  };
  const about = { name, title, description, credit, caveat, version };
  return { ...about, rules: { defaults: rules, schema, variants, stated: own.stated }, modes: { [ONLY_MODE]: mode } };
}
