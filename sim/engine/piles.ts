// From a game's `piles` to its `view` and `redeal`.
import type { Dice, Pile, Piles, Seat } from '../api/contract.js';
import { shuffle } from '../api/dice.js';
import { asText } from '../base/errors.js';
import { groupBy } from '../base/key-paths.js';

/** In a pile's key, every item of a list. */
export const EACH = '*';
/** As a pile's `back`: another for each seat. */
export const OWN_BACK = 'owner';

export interface KeyedPile extends Pile {
  readonly key: string;
  readonly path: readonly string[];
}

export function keyedPiles(piles: Piles): KeyedPile[] {
  return Object.entries(piles).map(([key, pile]) => ({
    ...(typeof pile === 'string' ? { seenBy: pile } : pile),
    key,
    path: key.split('.'),
  }));
}

export const hiddenPiles = (piles: Piles): KeyedPile[] =>
  keyedPiles(piles).filter(({ seenBy }) => seenBy !== 'everyone');

/** Calls `visit` with each list that a pile's key stands for. `owner` is the place that its `*` stood for. */
export function eachList(
  node: unknown,
  path: readonly string[],
  visit: (list: unknown[], owner: Seat) => void,
  depth = 0,
  owner = -1,
): void {
  const items = node as unknown[];
  if (depth === path.length) visit(items, owner);
  else if (path[depth] !== EACH) eachList(items[path[depth] as never], path, visit, depth + 1, owner);
  else for (let place = 0; place < items.length; place++) eachList(items[place], path, visit, depth + 1, place);
}

/** By their length. Every view shares them. */
const faceDown: (readonly null[])[] = [];

function unseen(length: number): readonly null[] {
  faceDown[length] ??= Object.freeze(Array.from({ length }, () => null));
  return faceDown[length];
}

type View = (state: unknown, seat: Seat) => unknown;

const views = new Map<string, View>();

/**
 * The state with `null` for each card that the seat cannot see. Only what leads to such a card is copied. It is asked at
 * every decision, so it is written out, and V8 sees one shape on each line. Keys enter the text only as quoted literals.
 */
export function viewOfPiles(piles: Piles): View {
  const source = `return (part0, seat) => { ${masking(hiddenPiles(piles), 0, '')} return seen0; };`;
  const view = views.get(source) ?? (new Function('unseen', source)(unseen) as View);
  views.set(source, view);
  return view;
}

/** Statements that make `seen<depth>` from `part<depth>`. `owner` is the variable that holds the place of the `*`. */
function masking(piles: readonly KeyedPile[], depth: number, owner: string): string {
  const [part, seen] = [`part${depth}`, `seen${depth}`];
  if (piles.length === 0) return `const ${seen} = ${part};`;
  if (piles[0].path.length === depth) {
    const own = piles[0].seenBy === 'owner' ? `${owner} === seat ? ${part} : ` : '';
    return `const ${seen} = ${own}unseen(${part}.length);`;
  }
  const byKey = [...groupBy(piles, ({ path }) => path[depth])];
  const statements = byKey.map(([key, below]) => {
    const at = key === EACH ? `place${depth}` : JSON.stringify(key);
    const inner = masking(below, depth + 1, key === EACH ? at : owner);
    const block = `{ const part${depth + 1} = ${part}[${at}]; ${inner} ${seen}[${at}] = seen${depth + 1}; }`;
    return key === EACH ? `for (let ${at} = 0; ${at} < ${part}.length; ${at}++) ${block}` : block;
  });
  return `const ${seen} = Array.isArray(${part}) ? ${part}.slice() : { ...${part} }; ${statements.join(' ')}`;
}

/** The lists that a seat cannot see, in groups whose cards have one back. */
export function unseenLists(state: unknown, seat: Seat, piles: readonly KeyedPile[]): unknown[][][] {
  const byBack = new Map<string | number | undefined, unknown[][]>();
  for (const { path, seenBy, back } of piles) {
    eachList(state, path, (list, owner) => {
      if (seenBy === 'owner' && owner === seat) return;
      const group = back === OWN_BACK ? owner : back;
      if (byBack.has(group)) byBack.get(group)?.push(list);
      else byBack.set(group, [list]);
    });
  }
  return [...byBack.values()];
}

/** Deals the unseen cards afresh, in place, so that a step which holds a pile in a variable has the new cards too. */
export function redealOfPiles(piles: Piles): (state: unknown, seat: Seat, dice: Dice) => void {
  const hidden = hiddenPiles(piles);
  return (state, seat, dice) => {
    for (const lists of unseenLists(state, seat, hidden)) {
      const cards = shuffle(dice, sorted(lists));
      let dealt = 0;
      for (const list of lists) for (let place = 0; place < list.length; place++) list[place] = cards[dealt++];
    }
  };
}

/** So that the same dice give the same deal, wherever the cards really were. */
function sorted(lists: readonly unknown[][]): unknown[] {
  const cards = ([] as unknown[]).concat(...lists);
  if (cards.every((card) => typeof card === 'string')) return cards.sort();
  const keyed = cards.map((card) => ({ card, key: asText(card) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : +(a.key > b.key))).map(({ card }) => card);
}
