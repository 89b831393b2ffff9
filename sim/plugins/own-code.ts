// What a designer's file exports, checked and guarded, as a game or a strategy like any other.
import { basename, dirname, extname, resolve } from 'node:path';
import * as z from 'zod';
import type { AnyGame } from '../api/contract.js';
import {
  type AnyMode,
  type AnyRole,
  type AnyStrategyDefinition,
  type FromRules,
  type GameDefinition,
  type StrategyContext,
  underRules,
} from '../api/definition.js';
import type { OwnStrategy, PreparedStrategy, ShortGame } from '../api/short-form.js';
import { isMapValue, type KeyPath, valueAt } from '../base/key-paths.js';
import { LIMITS } from '../base/limits.js';
import { advice } from '../base/suggestions.js';
import { actionColumn, inWords } from '../base/words.js';
import { COMEBACK } from '../engine/comeback.js';
import { readData } from '../files/data-files.js';
import { tableShapes } from '../files/sheets/table-shapes.js';
import { asPlugin } from './blame.js';
import { type Check, data, refuse } from './checks.js';
import * as checks from './definition-checks.js';
import { guard } from './guard.js';
import { absentFrom, BUILT_IN_GAMES, type LoadedGame, strategiesOf } from './loaded-game.js';
import type { Bundle } from './plugin.js';
import { inFull } from './short-form.js';
import { constant } from './snapshot.js';
import { watchedGame } from './watched-game.js';

type Written = Partial<GameDefinition> & Pick<GameDefinition, 'modes'>;

function checked(bundle: Bundle, exported: object): Written {
  const isFull = 'modes' in exported;
  (isFull ? checks.fullGame : checks.shortGame)(exported, [bundle.file]);
  return (isFull ? exported : asPlugin(bundle, () => inFull(bundle.file, exported as ShortGame))) as Written;
}

/** What a designer's file exports, in either form, as a game like any other. */
export function ownGame(bundle: Bundle, exported: object): LoadedGame {
  const { file, hash } = bundle;
  const written = checked(bundle, exported);
  const { name = basename(file, extname(file)), title = inWords(name), version = 1 } = written;
  if (BUILT_IN_GAMES.has(name)) refuse([file, 'name'], `is "${name}", like a built-in game; give it another`);
  const folder = dirname(resolve(file));
  const { defaults = {}, schema, variants, rowHeadings, stated = ['*'] } = written.rules ?? {};
  const modes = Object.entries(written.modes).map(([key, mode]) => {
    const path = 'modes' in exported ? [file, 'modes', key] : [file];
    return [key, ownMode(bundle, { game: name, mode: key }, mode, path)];
  });
  return {
    ...written,
    name,
    title,
    description: written.description ?? `From ${file}.`,
    version,
    rules: {
      defaults,
      variants,
      stated,
      rowHeadings,
      // Only planning asks, so a run replays even when a file of defaults is gone.
      get schema() {
        return schema ?? schemaLike(readData(defaults, folder, 'the default rules').value);
      },
    },
    modes: Object.fromEntries(modes),
    isOwn: true,
    folder,
    absent: 'modes' in exported ? undefined : absentFrom(exported),
    hasInferredSchema: schema === undefined,
    plugins: [{ kind: 'game', file, hash }],
  };
}

function ownMode(bundle: Bundle, at: StrategyHost, mode: AnyMode, path: KeyPath): AnyMode {
  const { readField } = mode;
  return {
    ...mode,
    ...ownRole(bundle, at, mode, path),
    description: mode.description ?? '',
    opponents: mode.opponents && ownRole(bundle, at, mode.opponents, [...path, 'opponents']),
    readField: readField && ((...args) => asPlugin(bundle, () => readField.apply(mode, args))),
    create(rules, field) {
      // A write to either would carry over from one game to the next.
      const game = asPlugin(bundle, () => mode.create(constant(rules), constant(field)));
      const where = path.length > 1 ? [...path, 'create()'] : path;
      checks.game(game, where);
      checkColumns(game, where);
      return watchedGame(bundle, game, field.seats, rules);
    },
  };
}

function ownRole(bundle: Bundle, at: StrategyHost, role: AnyRole, path: KeyPath): AnyRole {
  const own = Object.entries(role.strategies ?? {}).map(([name, strategy]) => [
    name,
    ownStrategy(bundle, strategy as OwnStrategy, at),
  ]);
  const strategies = Object.fromEntries(own);
  const { builds, teamSize = 1, defaultStrategy } = role;
  const names = Object.keys(strategiesOf(role));
  if (defaultStrategy !== undefined && !names.includes(defaultStrategy)) {
    refuse([...path, 'defaultStrategy'], `is not a strategy${advice(defaultStrategy, names)}`);
  }

  const fromRules =
    <T extends object | string | number>(part: FromRules<unknown, T>, check: Check, ...keys: string[]) =>
    (rules: unknown): T => {
      const value = asPlugin(bundle, () => underRules(part, constant(rules)));
      check(value, [...path, ...keys]);
      return value;
    };
  return {
    ...role,
    strategies,
    teamSize: fromRules(teamSize, checks.count(LIMITS.entrants), 'teamSize'),
    builds: builds && {
      ...builds,
      space: fromRules(builds.space, checks.buildSpace, 'builds', 'space'),
      roster: fromRules(builds.roster ?? [], data, 'builds', 'roster'),
    },
  };
}

/** The columns that every run has, in its files and in the SQL tables `games` and `seats`. */
const GAME_COLUMNS = ['run', 'game', 'top', 'outcome', 'winner', 'winner_seat'];
const SEAT_COLUMNS = ['run', 'game', 'seat', 'entrant', 'opponent', 'result', 'score'];

type Named = readonly [path: KeyPath, column: string];

/** Refuses measures and actions whose columns would be mistaken for others. */
function checkColumns(game: AnyGame, path: KeyPath): void {
  const { measures = {}, actions = [] } = game;
  const named = (part: 'measures' | 'seatMeasures'): Named[] =>
    Object.keys(game[part] ?? {}).map((name) => [[...path, part, name], name]);
  const counted = actions.map((action, place): Named => [[...path, 'actions', place], actionColumn(action)]);
  refuseClashes(named('measures'), game.comeback ? [...GAME_COLUMNS, COMEBACK.name] : GAME_COLUMNS);
  refuseClashes([...counted, ...named('seatMeasures')], SEAT_COLUMNS);

  const numbers = Object.keys(measures).filter((name) => !('categories' in measures[name]));
  for (const part of ['length', 'scoreLine'] as const) {
    const stray = [game[part] ?? []].flat().find((name) => !numbers.includes(name));
    if (stray !== undefined) {
      refuse([...path, part], `names "${stray}", which is not a number among the measures${advice(stray, numbers)}`);
    }
  }
}

function refuseClashes(columns: readonly Named[], reserved: readonly string[]): void {
  const taken = [...reserved];
  for (const [path, column] of columns) {
    if (/_\d+$/.test(column)) refuse(path, "ends in _ and a number, as a seat's columns do; rename it");
    // SQL does not tell names apart by letter case.
    const clash = taken.find((other) => other.toLowerCase() === column.toLowerCase());
    if (clash !== undefined) refuse(path, `clashes with the result column "${clash}"; rename it`);
    taken.push(column);
  }
}

/** A schema for rules like these: the same keys and kinds of value. A list, or a table of named rows, may grow. */
function schemaLike(defaults: unknown): z.ZodType {
  const named = tableShapes(defaults).filter(({ kind }) => kind === 'named');
  const open = new Set(named.map(({ path }) => valueAt(defaults, path)));

  function like(examples: readonly unknown[]): z.ZodType {
    if (examples.length === 0) return z.unknown();
    if (examples.every((example) => typeof example === 'number')) return z.number();
    if (examples.every((example) => typeof example === 'string')) return z.string();
    if (examples.every((example) => typeof example === 'boolean')) return z.boolean();
    if (examples.every(Array.isArray)) return z.array(like(examples.flat()));
    if (!examples.every(isMapValue)) return z.unknown();
    const fields = [...new Set(examples.flatMap(Object.keys))].map((key) => {
      const values = examples.filter((example) => Object.hasOwn(example, key)).map((example) => example[key]);
      return [key, values.length < examples.length ? like(values).optional() : like(values)];
    });
    const known = z.strictObject(Object.fromEntries(fields));
    const isOpen = examples.every((example) => open.has(example));
    return isOpen ? known.catchall(like(examples.flatMap(Object.values))) : known;
  }
  return like([defaults]);
}

type Prepared = PreparedStrategy<unknown, unknown, unknown>;

/** The names of the game and the mode in which a strategy is offered. */
interface StrategyHost {
  readonly game: string;
  readonly mode: string;
}

/** Any of the ways to write a strategy, as the fullest. */
function prepared(own: OwnStrategy): Prepared {
  if (typeof own === 'function') return prepared({ choose: own });
  if ('create' in own) return own;
  return {
    ...own,
    create: (context) => ({ ...own, choose: (state, options, me) => own.choose(state, options, me, context) }),
  };
}

/** A designer's strategy, once checked, as the engine sees it: one that cannot harm the game. */
export function ownStrategy(bundle: Bundle, own: OwnStrategy, at: StrategyHost): AnyStrategyDefinition {
  const written = prepared(own);
  const { description = `From ${bundle.file}.`, version, parameters = {}, game = at.game, modes = [at.mode] } = written;
  return {
    description,
    version,
    looksAhead: written.looksAhead,
    parameters: Object.fromEntries(
      Object.entries(parameters).map(([key, each]) => [key, { description: key, ...each }]),
    ),
    fault(playable) {
      if (game !== at.game) return `it is for ${game}`;
      return modes.includes(at.mode)
        ? asPlugin(bundle, () => written.fault?.(playable))
        : `it is for ${modes.join(', ')}`;
    },
    create: (context) =>
      asPlugin(bundle, () => {
        const created = written.create(readOnly(context));
        if (written.looksAhead) Reflect.set(Object(created), 'looksAhead', true);
        return guard(bundle, created);
      }),
  };
}

function readOnly(context: StrategyContext<unknown, unknown, unknown>): typeof context {
  const { rules, field, parameters } = context;
  return Object.freeze({ ...context, ...constant(structuredClone({ rules, field, parameters })) });
}
