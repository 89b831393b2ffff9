import type { Seat } from '../../../api/contract.js';
import { range, shuffle } from '../../../api/dice.js';
import * as tell from './commentary.js';
import { drawLowest, NONE } from './draw-lowest.js';
import { ask, fitWrestlers, type Season, type SeasonTable, titlesHeld, untitledWrestlers } from './state.js';
import { isExclusive } from './titles.js';

/** Titles go to the holders that the stables file names, and the rest at random to the managers with the fewest. */
export function dealTitles(season: Season, table: SeasonTable): void {
  const { stables, titles, holders } = season;
  stables.forEach(({ extras }, seat) => {
    for (const { title, member } of extras.holds) holders[title] = { seat, member };
  });
  // Shuffled, so that with more titles than managers no two titles are kept apart by their places in the list.
  const undealt = range(titles.length).filter((title) => holders[title] === undefined);
  for (const title of titles.length > stables.length ? shuffle(table, undealt) : undealt) deal(season, table, title);
  for (let title = 0; title < titles.length; title++) table.say?.(tell.startsWith(season, title));
}

function deal(season: Season, table: SeasonTable, title: number): void {
  const { stables, titles, holders } = season;
  const candidates = (seat: Seat): number[] =>
    (isExclusive(titles[title]) ? untitledWrestlers : fitWrestlers)(season, seat);
  const counts = stables.map((_, seat) => titlesHeld(season, seat));
  const seat = drawLowest(table, counts, (manager) => candidates(manager).length > 0);
  if (seat === NONE) return;
  const member =
    titles[title].match === 'tag' ? undefined : ask(season, table, seat, { kind: 'holder', title }, candidates(seat));
  holders[title] = { seat, member };
}
