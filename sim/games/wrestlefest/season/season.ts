import type { Game, Holder, Measures, Mode, Outcome, Seat, SeatMeasures, Side, Titles } from '../../../api/index.js';
import { range, shuffle } from '../../../api/index.js';
import { type Rules, type Wrestler, wrestlers } from '../rules.js';
import { type Booking, bookRound, drawLowest, NONE } from './booking.js';
import * as tell from './commentary.js';
import { seasonOptionName } from './option-names.js';
import { readStables } from './read-stables.js';
import { Ring } from './ring.js';
import type { Season, SeasonTable, Series, Stable, Title } from './state.js';
import {
  ask,
  exclusiveTitlesOf,
  fitWrestlers,
  isExclusive,
  MAX_MANAGERS,
  matchesFor,
  NO_TITLE,
  STABLE_SIZE,
  titlesHeld,
  untitledWrestlers,
} from './state.js';

/**
 * Stables fight for titles over some rounds. A step is the deal, a round's card, or a bout of an elimination series.
 */
class SeasonGame implements Game<Wrestler, Season, number> {
  readonly length = 'bouts';
  readonly optionName = seasonOptionName;
  readonly measures: Measures<Season>;
  readonly seatMeasures: SeatMeasures<Season>;
  readonly titles: Titles<Season>;
  private readonly ring: Ring;

  constructor(
    rules: Rules,
    private readonly atStake: readonly Title[],
  ) {
    const { rounds } = rules.season;
    this.ring = new Ring(rules, matchesFor(atStake));
    this.titles = {
      names: atStake.map(({ name }) => name),
      rounds,
      roundNoun: ['round', 'rounds'],
      holder: ({ history }, title, round) => history[round][title],
    };
    this.measures = {
      bouts: { label: 'Bouts', min: 0, max: 100 * rounds, of: (season) => season.bouts },
      titlesGivenUp: {
        label: 'Second titles given up',
        min: 0,
        max: rounds * atStake.length,
        of: (season) => season.titlesGivenUp,
      },
    };
    this.seatMeasures = {
      titlesHeld: { label: 'Titles held at the end', min: 0, max: atStake.length, of: titlesHeld },
      boutsWon: { label: 'Bouts won', min: 0, max: 20 * rounds, of: (season, seat) => season.boutsWon[seat] },
    };
  }

  start(sides: readonly Side<Wrestler>[]): Season {
    return {
      stables: sides.slice() as Stable[],
      titles: this.atStake,
      holders: this.atStake.map(() => undefined),
      lastDefended: this.atStake.map(() => 0),
      history: [],
      resting: undefined,
      vacancies: [],
      series: undefined,
      decision: undefined,
      bouts: 0,
      titlesGivenUp: 0,
      boutsWon: sides.map(() => 0),
    };
  }

  step(season: Season, table: SeasonTable): Outcome | undefined {
    if (season.history.length === 0) {
      dealTitles(season, table);
    } else if (season.vacancies.length > 0) {
      continueSeries(season, table, this.ring);
    } else {
      playCard(season, table, this.ring);
      vacateSecondTitles(season, table);
    }
    if (season.vacancies.length > 0) return undefined;
    season.history.push(season.holders.slice());
    return season.history.length > this.titles.rounds ? mostTitles(season) : undefined;
  }
}

function mostTitles(season: Season): Outcome {
  const counts = season.stables.map((_, seat) => titlesHeld(season, seat));
  const most = Math.max(...counts);
  const top = range(counts.length).filter((seat) => counts[seat] === most);
  return { top, drawn: top.length > 1 };
}

/** Titles go to the holders that the stables file names, and the rest at random to the managers with the fewest. */
function dealTitles(season: Season, table: SeasonTable): void {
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

/** Books a round and fights its bouts. Everyone is picked before the first bell, and rest begins after the last. */
function playCard(season: Season, table: SeasonTable, ring: Ring): void {
  const card = bookRound(season, table);
  const lineups = card.map((booking) => pickEntrants(season, table, booking));
  table.say?.(tell.round(season));

  let beatenInCage: Holder | undefined;
  for (let place = 0; place < card.length; place++) {
    const { title } = card[place];
    const entrants = lineups[place];
    const match = title === NO_TITLE ? 'singles' : season.titles[title].match;
    const result = ring.fight(season, table, match, entrants, table.say && tell.card(season, title, entrants));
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

/** A wrestler with more than one title keeps one. Those he gives up, and any still waiting, are then fought for. */
function vacateSecondTitles(season: Season, table: SeasonTable): void {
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
function continueSeries(season: Season, table: SeasonTable, ring: Ring): void {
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
  const result = ring.fight(
    season,
    table,
    season.titles[title].match,
    pair,
    table.say && tell.seriesCard(season, title, pair),
  );
  table.say?.(tell.seriesBout(season, pair, result));
  if (result.winner === undefined) return;
  queue.splice(0, 2);
  queue.push(result.winner);
}

export const season: Mode<Rules, Wrestler, Season, number> = {
  description: 'Stables defend and challenge for titles; the one with the most at the end wins.',
  caveat: "In the example stables, all stats are ours but those of Gary's five and Death Incarnate.",
  noun: ['season', 'seasons'],
  seats: { min: 2, max: MAX_MANAGERS, default: 4 },
  teamSize: STABLE_SIZE,
  builds: { ...wrestlers, roster: 'stables.yaml', rosterIsDefault: true },
  sideNoun: 'stable',
  furtherKeys: {
    member: ['tagTeam', 'titles'],
    side: ['tagTeam'],
    file: ['titles'],
    tables: { titles: ['name', 'holder', 'match'] },
  },
  defaultGames: 10_000,
  // Room for the longest season's elimination series; one that is drawn for ever ends as unfinished.
  stepLimit: 40_000,
  readField: readStables,
  create: (rules, { extras }) => new SeasonGame(rules, extras as readonly Title[]),
};
