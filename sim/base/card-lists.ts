// Card lists within a game's rules: the tables whose rows come from a sheet, and so may come and go.
import { differences, isMapValue, type Tree, type ValueChange, valueAt, withValueAt } from './key-paths.js';

/** The key that holds a row's name where rows are written as a list. */
export const ROW_NAME = 'name';

/** A card list as a plan knows it. */
export interface ListInForce {
  readonly key: string;
  /** The file or flag that settled which rows it has. */
  readonly source: string;
}

/** A plan, or as much of one. */
export interface ListedRules {
  readonly rules: unknown;
  readonly cardLists?: readonly Pick<ListInForce, 'key'>[] | undefined;
}

export function asRows(table: Tree): Tree[] {
  return Object.entries(table).map(([name, row]) => ({ [ROW_NAME]: name, ...(row as Tree) }));
}

/** Rules as an overlay that gives them back. A map would merge with the sheet, so each card list becomes a list. */
export function wholeRules({ rules, cardLists = [] }: ListedRules): object {
  return cardLists.reduce<unknown>((whole, { key }) => {
    const table = valueAt(rules, key.split('.'));
    return isMapValue(table) ? withValueAt(whole, key.split('.'), asRows(table)) : whole;
  }, rules) as object;
}

/**
 * As `differences`, but a card that comes or goes is one change, whose value is its row. So is a new order of the
 * cards, whose values are their names.
 */
export function ruleDifferences(before: unknown, { rules: after, cardLists = [] }: ListedRules): ValueChange[] {
  let [old, now] = [before, after];
  const ofRows: ValueChange[] = [];
  for (const { key } of cardLists) {
    const path = key.split('.');
    const [from, to] = [valueAt(before, path), valueAt(after, path)];
    if (!isMapValue(from) || !isMapValue(to)) continue;
    const shared = (table: Tree, other: Tree): Tree =>
      Object.fromEntries(Object.entries(table).filter(([name]) => Object.hasOwn(other, name)));
    const [was, is] = [shared(from, to), shared(to, from)];
    for (const name in to) if (!Object.hasOwn(is, name)) ofRows.push({ key: `${key}.${name}`, to: to[name] });
    for (const name in from) if (!Object.hasOwn(was, name)) ofRows.push({ key: `${key}.${name}`, from: from[name] });
    const [oldOrder, order] = [Object.keys(was), Object.keys(is)];
    if (order.some((name, place) => name !== oldOrder[place])) ofRows.push({ key, from: oldOrder, to: order });
    [old, now] = [withValueAt(old, path, was), withValueAt(now, path, is)];
  }
  return [...ofRows, ...differences(old, now)];
}

/** What happened, if a change is to a card list's rows. Any other is of single values, or of empty maps and lists. */
export function rowChange({ from, to }: ValueChange): 'added' | 'removed' | 'reordered' | undefined {
  const isFilled = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length > 0;
  if (from === undefined) return isMapValue(to) && isFilled(to) ? 'added' : undefined;
  if (to === undefined) return isMapValue(from) && isFilled(from) ? 'removed' : undefined;
  const isOrder = Array.isArray(from) && Array.isArray(to) && isFilled(from);
  return isOrder && `${from.toSorted()}` === `${to.toSorted()}` ? 'reordered' : undefined;
}

/** The lists that some changes give other rows, or another order. */
export function recastLists(lists: readonly ListInForce[], changes: readonly ValueChange[]): ListInForce[] {
  const ofRows = changes.filter((change) => rowChange(change) !== undefined);
  return lists.filter((list) => ofRows.some(({ key }) => isWithin(key, list)));
}

export const isWithin = (key: string, list: Pick<ListInForce, 'key'>): boolean => `${key}.`.startsWith(`${list.key}.`);
