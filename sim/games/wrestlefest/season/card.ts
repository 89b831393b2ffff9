import type { Holder, Seat } from '../../../api/contract.js';
import { type Booking, bookRound } from './booking.js';
import * as tell from './commentary.js';
import type { Ring } from './ring.js';
import { ask, fitWrestlers, NO_TITLE, type Season, type SeasonTable } from './state.js';

/** Books a round and fights its bouts. Everyone is picked before the first bell, and rest begins after the last. */
export function playCard(season: Season, table: SeasonTable, ring: Ring): void {
  const card = bookRound(season, table);
  const lineups = card.map((booking) => pickEntrants(season, table, booking));
  table.say?.(tell.round(season));

  let beatenInCage: Holder | undefined;
  for (let place = 0; place < card.length; place++) {
    const { title } = card[place];
    const entrants = lineups[place];
    const match = title === NO_TITLE ? 'singles' : season.titles[title].match;
    const result = ring.fight(season, table, match, entrants);
    table.say?.(tell.bout(season, title, entrants, result));
    if (title === NO_TITLE) continue;
    season.lastDefended[title] = season.history.length;
    season.holders[title] = result.winner ?? season.holders[title];
    if (match === 'cage') beatenInCage = entrants[result.winner === entrants[0] ? 1 : 0];
  }
  season.resting = beatenInCage;
}

function pickEntrants(season: Season, table: SeasonTable, { title, home, away }: Booking): Holder[] {
  const pick = (seat: Seat): Holder => {
    const kind = title === NO_TITLE ? 'nonTitle' : 'challenger';
    return { seat, member: ask(season, table, seat, { kind, title }, fitWrestlers(season, seat)) };
  };
  if (title === NO_TITLE) return [pick(home), pick(away)];
  const champion = season.holders[title] as Holder;
  const { match } = season.titles[title];
  if (match === 'royale') return season.stables.map((_, seat) => (seat === home ? champion : pick(seat)));
  return [champion, match === 'tag' ? { seat: away, member: undefined } : pick(away)];
}
