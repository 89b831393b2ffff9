// What a game's `piles` may say, and whether a state bears them out.
import type { Pile, Piles, Seat } from '../api/contract.js';
import { RunError } from '../base/errors.js';
import { isMapValue } from '../base/key-paths.js';
import { advice } from '../base/suggestions.js';
import { EACH, type KeyedPile, keyedPiles, OWN_BACK } from '../engine/piles.js';
import { shown } from './blame.js';
import { type Check, type Checks, keys, map, must, optional, refuse, text } from './checks.js';

const SEERS: readonly Pile['seenBy'][] = ['nobody', 'owner', 'everyone'];

const seenBy = must('"nobody", "owner" or "everyone"', (value) => SEERS.includes(value as never));
const longPile = keys({ seenBy, back: optional(text) } satisfies Checks<Pile>);

const hasOwner = ({ seenBy: seer, back }: Pile): boolean => seer === 'owner' || back === OWN_BACK;

export const piles: Check = (value, path) => {
  map(value, path);
  for (const [key, pile] of Object.entries(value as object))
    (isMapValue(pile) ? longPile : seenBy)(pile, [...path, key]);
  const all = keyedPiles(value as Piles);
  if (all.every((pile) => pile.seenBy === 'everyone')) refuse(path, 'hides nothing; give one that not everyone sees');
  for (const pile of all) {
    const at = [...path, pile.key];
    if (pile.path.includes('')) refuse(at, 'must be keys of the state, with a dot between them');
    if (hasOwner(pile) && pile.path.filter((key) => key === EACH).length !== 1)
      refuse(at, 'has an owner, so its key needs one * for the seat, as in hands.* or players.*.hand');
    if (pile.seenBy === 'everyone' && pile.back !== undefined) refuse(at, 'is face up, so it cannot have a back');
    const clash = all.find((other) => other !== pile && overlap(pile.path, other.path));
    if (clash !== undefined) refuse(at, `overlaps ${clash.key}; give each list once`);
  }
};

/** Whether one pile is, or is inside, another. */
const overlap = (one: readonly string[], other: readonly string[]): boolean =>
  one.every((key, depth) => depth >= other.length || key === other[depth] || [key, other[depth]].includes(EACH));

/** Throws unless each pile is a list of cards in this state. */
export function checkPilesIn(state: unknown, all: readonly KeyedPile[], seats: number): void {
  for (const pile of all) {
    const fail = (cause: string): never => {
      throw new RunError(`piles.${pile.key} ${cause}`);
    };
    const follow = (node: unknown, depth: number, at: string): void => {
      const key = pile.path[depth];
      if (key === undefined || key === EACH) {
        const what = key === undefined ? 'must be a list of cards' : 'needs a list where it has its *';
        if (!Array.isArray(node)) fail(`${what}, but ${at} is ${shown(node)}`);
      }
      const items = node as unknown[];
      if (key === undefined) {
        const gap = pile.seenBy === 'everyone' ? -1 : items.findIndex((card) => card === undefined || card === null);
        if (gap >= 0) fail(`must hold only cards, but ${at}[${gap}] is ${items[gap]}`);
        if (pile.seenBy !== 'everyone' && items.some(Array.isArray))
          fail(`must be a list of cards, but ${at} is a list of lists; for one each, write ${pile.key}.*`);
      } else if (key === EACH) {
        if (hasOwner(pile) && items.length !== seats)
          fail(`needs one for each of the ${seats} seats, but ${at} has ${items.length}`);
        for (const [place, item] of items.entries()) follow(item, depth + 1, `${at}[${place}]`);
      } else if (typeof node !== 'object' || node === null) fail(`is not in the state, as ${at} is ${shown(node)}`);
      else if (!(key in node)) fail(`is not in the state, as ${at} has no "${key}"${advice(key, Object.keys(node))}`);
      else follow(items[key as never], depth + 1, `${at}.${key}`);
    };
    follow(state, 0, 'state');
  }
}

/** The keys that lead from a value to one of some lists, if any do. */
function wayTo(lists: ReadonlySet<unknown>, value: unknown, met: Set<unknown>): string[] | undefined {
  if (typeof value !== 'object' || value === null || met.has(value)) return undefined;
  if (lists.has(value)) return [];
  met.add(value);
  for (const [key, part] of Object.entries(value)) {
    const way = wayTo(lists, part, met);
    if (way !== undefined) return [key, ...way];
  }
  return undefined;
}

/** A pile is hidden only where its key says. Another way to the same list would show its cards. */
export function checkOutOfReach(
  unseen: ReadonlySet<unknown>,
  seat: Seat,
  view: unknown,
  options: readonly unknown[],
): void {
  const inView = wayTo(unseen, view, new Set());
  const inOptions = wayTo(unseen, [...options], new Set());
  if (inView === undefined && inOptions === undefined) return;
  const where = inView ? `state.${inView.join('.')}` : `options.${inOptions?.join('.')}`;
  throw new RunError(
    `seat ${seat} could see a hidden pile through ${where}; ${inView ? 'keep' : 'offer'} a seat's number there, not the object`,
  );
}
