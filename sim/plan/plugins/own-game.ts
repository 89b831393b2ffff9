import { basename, dirname, extname, resolve } from 'node:path';
import {
  type AnyMode,
  type AnyRole,
  type FromRules,
  type GameDefinition,
  underRules,
} from '../../engine/definition.js';
import type { OwnStrategy, ShortGame } from '../../engine/short-form.js';
import { BUILT_IN_GAMES } from '../built-in-games.js';
import { readData } from '../files.js';
import { LIMITS } from '../limits.js';
import { type LoadedGame, strategiesOf } from '../registry.js';
import { advice } from '../suggest.js';
import type { KeyPath } from '../trees.js';
import { asPlugin } from './blame.js';
import { type Check, data, refuse } from './checks.js';
import { checkColumns } from './column-checks.js';
import { constant } from './constants.js';
import * as checks from './definition-checks.js';
import { ownStrategy, type Venue } from './own-strategy.js';
import type { Bundle } from './plugin.js';
import { schemaLike } from './rules-shape.js';
import { inFull } from './short-form.js';
import { absentFrom } from './unlocks.js';
import { watchedGame } from './watched-game.js';
import { inWords } from './words.js';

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
    folder,
    absent: 'modes' in exported ? undefined : absentFrom(exported),
    hasInferredSchema: schema === undefined,
    plugins: [{ kind: 'game', file, hash }],
  };
}

function ownMode(bundle: Bundle, at: Venue, mode: AnyMode, path: KeyPath): AnyMode {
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
      return watchedGame(bundle, game, field.seats);
    },
  };
}

function ownRole(bundle: Bundle, at: Venue, role: AnyRole, path: KeyPath): AnyRole {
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
