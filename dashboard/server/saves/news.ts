// What pages are told of a save. They learn the names of files, and never their folders.
import { basename, dirname, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ruleDifferences } from '../../../sim/base/card-lists.js';
import { isSheetFile } from '../../../sim/files/sheets/sheet.js';
import type { PlayRequest, RuleChange } from '../../../sim/plan/plan.js';
import { type Edition, hasGame, type OwnGame } from './edition.js';

/** Pages ask often, and a sheet may have thousands of cells. */
const MOST_CHANGES = 50;

export interface SavedGame {
  readonly name: string;
  readonly title: string;
  /** Only if the save renamed it. */
  readonly formerName: string | null;
  /** The first of the values that changed: of the default rules, and then any more of each variant. */
  readonly changes: readonly (RuleChange & { readonly variant?: string })[];
  readonly changeCount: number;
}

export interface Save {
  /** That of the edition which it made. */
  readonly id: string;
  readonly time: string;
  readonly files: readonly string[];
  readonly games: readonly SavedGame[];
  /** The strategies whose code changed, by the names that runs give them. */
  readonly strategies: readonly string[];
  /** What to play before and after if no run will do. There is none if the earlier edition could not play it. */
  readonly field: (Pick<PlayRequest, 'mode' | 'strategies'> & { readonly game: string }) | null;
}

/**
 * Nothing, if the two editions play alike: a workbook's bytes change with every save, and a sheet has unused columns.
 */
export function saveBetween(before: Edition, after: Edition): Save | undefined {
  const recoded = after.plugins.filter(({ hash }, place) => hash !== before.plugins[place].hash);
  const isRewritten = (file: string): boolean => !isDeepStrictEqual(before.copies.get(file), after.copies.get(file));
  const files = [...after.sources].flatMap(([file, digest]) => (digest === before.sources.get(file) ? [] : file));
  const games = after.own.flatMap((game): SavedGame[] => {
    const old = before.own.find(({ file }) => file === game.file);
    const changes = old === undefined ? [] : changesIn(old, game);
    const data = game.reads.filter((file) => isRewritten(file) && (changes.length > 0 || !isSheetFile(file)));
    if (data.length === 0 && !recoded.some(({ file }) => file === game.file)) return [];
    files.push(...data);
    const { name } = game;
    const title = after.games.find((each) => each.name === name)?.title ?? name;
    const formerName = old === undefined || old.name === name ? null : old.name;
    return [{ name, title, formerName, changes: changes.slice(0, MOST_CHANGES), changeCount: changes.length }];
  });
  const strategies = recoded.flatMap(({ kind, file }) => (kind === 'strategy' ? file : []));
  if (games.length + strategies.length === 0) return undefined;

  // A change to a library is put down to the file that imports it.
  const names = (files.length > 0 ? files : recoded.map(({ file }) => file)).map((file) => basename(file));
  const field = fieldFor(games, strategies, before, after);
  return { id: after.id, time: new Date().toISOString(), files: [...new Set(names)], games, strategies, field };
}

function changesIn(old: OwnGame, now: OwnGame): SavedGame['changes'] {
  const ofDefaults = ruleDifferences(old.defaults.rules, now.defaults);
  const ofVariants = Object.entries(now.variants).flatMap(([variant, rules]) =>
    (Object.hasOwn(old.variants, variant) ? ruleDifferences(old.variants[variant].rules, rules) : [])
      .filter((change) => !ofDefaults.some((each) => isDeepStrictEqual(each, change)))
      .map((change) => ({ ...change, variant })),
  );
  return [...ofDefaults, ...ofVariants];
}

/** A saved game's default field, or a saved strategy beside the default one, in the designer's own game if it can. */
function fieldFor(
  games: readonly SavedGame[],
  saved: readonly string[],
  before: Edition,
  after: Edition,
): Save['field'] {
  const isOwn = (game: string): boolean => after.own.some(({ name }) => name === game);
  const withStrategies = after.games
    .toSorted((a, b) => +isOwn(b.name) - +isOwn(a.name))
    .flatMap(({ name: game, modes }) =>
      modes.flatMap(({ name: mode, strategies, defaultStrategy }) => {
        const able = saved.filter((file) => strategies.some(({ name }) => name === file));
        return able.length === 0 ? [] : { game, mode, strategies: [defaultStrategy, ...able] };
      }),
    );
  const fields = [...games.map(({ name }) => ({ game: name })), ...withStrategies];
  return fields.find(({ game }) => hasGame(before, game)) ?? null;
}

/**
 * A message that was written for a terminal, without the folders of some files, or advice that only a terminal can
 * take.
 */
export function faultForPages(message: string, files: readonly string[]): string {
  // These may have spaces in them. What they leave of a path, as in `../shared/dice.ts:3`, is known by its end.
  const folders = files.map((file) => dirname(file).replace(/^\.[/\\]/, '') + sep).filter(({ length }) => length > 2);
  const inFolders = folders
    .sort((a, b) => b.length - a.length)
    .reduce((text, folder) => text.replaceAll(folder, ''), message);
  const names = files.map((file) => basename(file));
  return inFolders
    .replace(/(?<=^|[\s(])[^\s("]*[/\\]/g, (folder, at: number, text: string) =>
      names.some((name) => text.startsWith(name, at + folder.length)) ? '' : folder,
    )
    .replace(/^game \d+ failed/, 'a trial game failed')
    .replace(/ \(BALANCELAB_\w+ sets the limit[^)]*\)/, '');
}
