// What players who search, or play perfectly, can see that a person at the table might not.
import type { AnyGame } from '../api/contract.js';
import { groupBy } from '../base/key-paths.js';
import { hiddenPiles, OWN_BACK } from '../engine/piles.js';

/** One line, for results that some such strategies had a part in. `isOwn` is for a game that its reader can change. */
export function sightOf(
  game: AnyGame,
  seats: number,
  searchers: readonly string[],
  isOwn: boolean,
): string | undefined {
  if (searchers.length === 0) return undefined;
  const who = `Those who play ${searchers.join(' or ')}`;
  if (game.view === undefined) {
    const advice = isOwn ? '; if the game has secrets, declare them with "piles" or "view"' : '';
    return `${who} see the whole state, and every die already rolled${advice}.`;
  }
  const known = pileKnownByCounting(game, seats);
  return known && `${who} count cards, so they know what is in ${known}: no other unseen pile has the same back.`;
}

/** Search knows which cards are unseen, though not where. That gives away another seat's pile if it is the only one. */
function pileKnownByCounting({ piles = {} }: AnyGame, seats: number): string | undefined {
  const alone = [...groupBy(hiddenPiles(piles), ({ back }) => back).values()].filter(({ length }) => length === 1);
  return alone.flat().find(({ seenBy, back }) => seenBy === 'owner' && (back === OWN_BACK ? seats > 1 : seats === 2))
    ?.key;
}
