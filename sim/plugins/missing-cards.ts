// Says which card was missing, when a designer's code fails for having looked up a name that is not in a card list.
import type { ListInForce } from '../base/card-lists.js';
import { isMapValue, valueAt, withValueAt } from '../base/key-paths.js';
import { quoted } from '../base/notes.js';
import { advice } from '../base/suggestions.js';
import type { CardList } from '../files/card-list.js';
import { isFreezing } from './snapshot.js';

interface Miss {
  readonly name: string;
  readonly list: CardList;
  readonly rows: readonly string[];
  readonly source: string | undefined;
}

let lastMiss: Miss | undefined;

const sources = new WeakMap<object, readonly ListInForce[]>();

/** Lets messages about these very rules say where their rows came from. */
export function knowSources(rules: unknown, lists: readonly ListInForce[] = []): void {
  if (isMapValue(rules)) sources.set(rules, lists);
}

/**
 * A copy of the rules whose card lists note a name that they lack. The note is taken by each table's prototype, which
 * only a miss reaches, and still gives `undefined`. Rules that are not frozen are for speed, and stay as they are: a game
 * that fails under those is played again.
 */
export function notingMisses(rules: unknown, lists: readonly CardList[], original: unknown = rules): unknown {
  if (!isFreezing()) return rules;
  return lists.reduce((noting, list) => {
    const table = valueAt(rules, list.path);
    if (!isMapValue(table)) return noting;
    const rows = Object.keys(table);
    const source = sources.get(original as object)?.find(({ key }) => key === list.key)?.source;
    const get = (inherited: object, name: string | symbol, receiver: unknown): unknown => {
      // JSON and promises ask every object for these.
      if (typeof name === 'string' && !(name in inherited) && name !== 'toJSON' && name !== 'then')
        lastMiss = { name, list, rows, source };
      return Reflect.get(inherited, name, receiver);
    };
    return withValueAt(noting, list.path, Object.setPrototypeOf({ ...table }, new Proxy({}, { get })));
  }, rules);
}

export function forgetMisses(): void {
  lastMiss = undefined;
}

/** What to add to the message of an error that may have come of reading a missing card. */
export function missingCardHint(error: unknown): string {
  if (lastMiss === undefined || !(error instanceof TypeError) || !error.message.includes('undefined')) return '';
  const { name, list, rows, source } = lastMiss;
  const [, read] = /(?:reading|destructure property) '(.*?)'/.exec(error.message) ?? [];
  if (read !== undefined && !Object.hasOwn(list.columns, read)) return '';
  const table = source === undefined ? list.key : `${list.key} (${source})`;
  // An empty hand gives `undefined`, and a hidden card `null`, neither of which is a slip in spelling.
  if (name === 'undefined' || name === 'null') return `; it had asked ${table} for ${name}, in place of a row's name`;
  return `; it had asked for ${quoted(name)}, which is not a row of ${table}${advice(name, rows)}`;
}
