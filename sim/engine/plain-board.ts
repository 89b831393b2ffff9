// Any state or view, laid out for a reader, where the game does not draw a board of its own.
import type { Board } from '../api/contract.js';
import { isMapValue, type Tree } from '../base/key-paths.js';
import { inWords } from '../base/words.js';

/** A state may be huge, or refer to itself. */
const MOST = { depth: 4, items: 200 };

/** With maps as objects, and sets and typed arrays as lists. */
function asData(value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set || ArrayBuffer.isView(value) ? [...(value as Iterable<unknown>)] : value;
}

const isSingle = (value: unknown): boolean => typeof value !== 'object' || value === null;
const keyInWords = (key: string): string => key && inWords(key);

const nameOf = (value: unknown): string | undefined =>
  isMapValue(value) && typeof value.name === 'string' && value.name !== '' ? value.name : undefined;

const entriesOf = (value: unknown): [string, unknown][] =>
  Object.entries(Object(asData(value)))
    .filter(([, part]) => typeof part !== 'function')
    .slice(0, MOST.items);

/** All but the name, where that is shown already. */
const detailsOf = (value: unknown): [string, unknown][] =>
  entriesOf(value).filter(([key]) => key !== 'name' || nameOf(value) === undefined);

/** `Ada: hand` for `flyers.0.hand`, and `Hands 1` for `hands.1`. An item of a list goes by its name, if it has one. */
export function partName(view: unknown, path: readonly string[]): string {
  let node = asData(view);
  const words: string[] = [];
  for (const key of path) {
    const list = Array.isArray(node) ? (words.pop() ?? '') : undefined;
    node = asData(Object(node)[key]);
    if (list !== undefined) words.push(nameOf(node) ?? `${list} ${key}`.trim());
    else words.push(words.length === 0 ? keyInWords(key) : keyInWords(key).toLowerCase());
  }
  return words.join(': ') || 'View';
}

/** Any list with an object for each seat makes the table. With `hidesCards`, `null` in a list is an unseen card. */
export function plainBoard(view: unknown, seats: number, hidesCards: boolean): Board {
  const isBySeat = (part: unknown): part is Tree[] =>
    Array.isArray(part) && seats > 1 && part.length === seats && part.every(isMapValue);
  const [heading, players] = entriesOf(view).find(([, part]) => isBySeat(part)) ?? [];

  const factsOf = (given: unknown, path: readonly string[]): [string, string][] => {
    const value = asData(given);
    const holdsLists = Array.isArray(value) && value.some((item) => Array.isArray(asData(item)));
    const isGroup = isMapValue(value) && (path.length === 0 || nameOf(value) === undefined);
    if (!(holdsLists || isGroup) || path.length >= MOST.depth)
      return [[partName(view, path), textOf(value, hidesCards, path.length)]];
    const parts = entriesOf(value).filter(([key]) => path.length > 0 || key !== heading);
    return parts.flatMap(([key, part]) => factsOf(part, [...path, key]));
  };
  const rowOf = (player: Tree, place: number): Record<string, string> => {
    const cells = detailsOf(player).map(([key, part]) => [keyInWords(key), textOf(part, hidesCards, 2)]);
    return { [keyInWords(heading ?? '')]: nameOf(player) ?? `${place}`, ...Object.fromEntries(cells) };
  };
  return { facts: Object.fromEntries(factsOf(view, [])), ...(isBySeat(players) && { table: players.map(rowOf) }) };
}

function textOf(given: unknown, hidesCards: boolean, depth: number): string {
  const value = asData(given);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (isSingle(value)) return String(value ?? '') || 'none';
  if (depth > MOST.depth) return '…';
  if (Array.isArray(value)) return listText(value, hidesCards, depth);
  const name = nameOf(value);
  const details = detailsOf(value)
    .map(([key, part]) => `${keyInWords(key).toLowerCase()} ${textOf(part, hidesCards, depth + 1)}`)
    .join(', ');
  return name === undefined ? details || 'none' : `${name}${details && ` (${details})`}`;
}

function listText(list: readonly unknown[], hidesCards: boolean, depth: number): string {
  if (list.length === 0) return 'none';
  if (hidesCards && list.every((card) => card === null)) return `${list.length} unseen`;
  const items = list.slice(0, MOST.items).map((item) => {
    const text = hidesCards && item === null ? 'unseen' : textOf(item, hidesCards, depth + 1);
    return isSingle(item) || nameOf(item) ? text : `(${text})`;
  });
  return [...items, ...(list.length > MOST.items ? [`and ${list.length - MOST.items} more`] : [])].join(', ');
}
