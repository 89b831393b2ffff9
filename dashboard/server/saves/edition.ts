// An edition is all of a designer's files at one moment at which they worked.
import { AsyncLocalStorage } from 'node:async_hooks';
import { resolve } from 'node:path';
import type { ListedRules } from '../../../sim/base/card-lists.js';
import type { GameEntry } from '../../../sim/catalogue/games.js';
import type { FileCopies } from '../../../sim/files/file-copies.js';
import type { OpenPlugin } from '../../../sim/plugins/open.js';
import type { PlanPlugin } from '../../../sim/plugins/plugin.js';

export interface OwnGame {
  readonly name: string;
  /** That of its plugin. */
  readonly file: string;
  readonly defaults: ListedRules;
  /** The rules under each variant that can be read. */
  readonly variants: Readonly<Record<string, ListedRules>>;
  /** The spreadsheets and other data files that it reads. */
  readonly reads: readonly string[];
}

export interface Edition {
  readonly id: string;
  /** In the order in which they were named. */
  readonly plugins: readonly OpenPlugin[];
  /** A digest of each file of code, by its absolute path. */
  readonly sources: ReadonlyMap<string, string>;
  readonly copies: FileCopies;
  /** The built-in games, then the designer's. */
  readonly games: readonly GameEntry[];
  readonly own: readonly OwnGame[];
}

const inUse = new AsyncLocalStorage<Edition>();

/** Some work, and every job and task that it sets off, keeps to one edition whatever is saved meanwhile. */
export const withEdition = <T>(edition: Edition, work: () => T): T => inUse.run(edition, work);

export const editionInUse = (): Edition | undefined => inUse.getStore();

export const hasGame = ({ games }: Edition, game: string): boolean => games.some(({ name }) => name === game);

/** What an edition has in place of a file with which a run of some game was played. That file is never opened. */
export function counterpartOf(played: PlanPlugin, game: string, { plugins, own }: Edition): OpenPlugin | undefined {
  const alike = plugins.filter(({ kind }) => kind === played.kind);
  const ofThatGame = played.kind === 'game' ? own.find(({ name }) => name === game)?.file : undefined;
  return (
    alike.find(({ file }) => file === ofThatGame) ??
    alike.find(({ file }) => resolve(file) === resolve(played.file)) ??
    alike.find(({ hash }) => hash === played.hash)
  );
}
