import type { Holder } from '../../../api/contract.js';
import { shuffle } from '../../../api/dice.js';
import * as tell from './commentary.js';
import type { Ring } from './ring.js';
import {
  ask,
  exclusiveTitlesOf,
  NO_TITLE,
  type Season,
  type SeasonTable,
  type Series,
  untitledWrestlers,
} from './state.js';

/** A wrestler with more than one title keeps one. Those he gives up, and any still waiting, are then fought for. */
export function vacateSecondTitles(season: Season, table: SeasonTable): void {
  const { holders } = season;
  for (const holder of holders) {
    if (holder?.member === undefined) continue;
    const { seat, member } = holder;
    const held = exclusiveTitlesOf(season, seat, member);
    if (held.length < 2) continue;
    const kept = ask(season, table, seat, { kind: 'keep', title: NO_TITLE, member }, held);
    for (const title of held) {
      if (title === kept) continue;
      holders[title] = undefined;
      season.titlesGivenUp++;
      table.say?.(tell.givesUp(season, holder, kept, title));
    }
  }
  for (let title = 0; title < holders.length; title++) if (holders[title] === undefined) season.vacancies.push(title);
}

/** Opens the next elimination series, or fights one bout of it. */
export function continueSeries(season: Season, table: SeasonTable, ring: Ring): void {
  if (season.series === undefined) season.series = openSeries(season, table, season.vacancies[0]);
  else fightNext(season, table, ring, season.series);

  const { title, queue } = season.series;
  if (queue.length > 1) return;
  season.holders[title] = queue[0];
  if (queue.length === 1) table.say?.(tell.seriesWon(season, title, queue[0]));
  season.series = undefined;
  season.vacancies.shift();
}

function openSeries(season: Season, table: SeasonTable, title: number): Series {
  const entrants: Holder[] = [];
  for (let seat = 0; seat < season.stables.length; seat++) {
    const options = untitledWrestlers(season, seat);
    if (options.length > 0)
      entrants.push({ seat, member: ask(season, table, seat, { kind: 'series', title }, options) });
  }
  const series = { title, queue: shuffle(table, entrants) };
  table.say?.(tell.seriesOpens(season, series));
  return series;
}

/** Sending each winner to the back of a shuffled queue makes a level bracket with random byes. */
function fightNext(season: Season, table: SeasonTable, ring: Ring, { title, queue }: Series): void {
  const pair = queue.slice(0, 2);
  const result = ring.fight(season, table, season.titles[title].match, pair);
  table.say?.(tell.seriesBout(season, pair, result));
  if (result.winner === undefined) return;
  queue.splice(0, 2);
  queue.push(result.winner);
}
