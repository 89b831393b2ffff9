// Whether a lead tends to grow. In a fair walk a lead is as large later, on average, as it is now. A stronger entrant's
// would grow with no help from being ahead, so each side is compared only with itself in other games.
import { range } from '../../api/dice.js';
import { spacingAt } from '../../engine/series.js';
import type { Interval } from '../../stats/intervals.js';
import { type Observation, panelSlope } from '../../stats/panel-slope.js';
import { counted } from '../format.js';
import { afterTicks, endOfShare, type Followed, pointAt } from '../series/sample.js';
import { type Evidence, type Finding, type FindingKind, only } from './evidence.js';
import { standingsOf } from './standing.js';

/** Ours: a lead that grows or shrinks by less than this share is as good as steady. */
export const NOTABLE = 0.1;
/**
 * A race ends just as its winner has moved, which would pass for a growing lead. So few games may end in the stretch.
 */
const SHARE_ENDED = 0.05;
/** With this many games of each lineup of two, a side is compared with itself against that one opponent. */
const GAMES_OF_A_LINEUP = 3;

/** What each point of lead at one time has become at a later one. It is 1 in a fair walk. */
export interface Growth extends Interval {
  readonly factor: number;
  /** Readings of the game's clock. */
  readonly from: number;
  readonly to: number;
  /** Those that had not ended at `from`. */
  readonly games: number;
}

/** Both are `null` where there is no telling. */
export interface Runaway extends Finding {
  readonly verdict: 'runs away' | 'holds' | 'is pulled back' | 'unclear' | null;
  readonly growth: Growth | null;
}

export const RUNAWAY: FindingKind<Runaway> = { heading: 'Runaway leaders', find: runawayOf };

const VERDICTS = {
  'runs away': 'A leader runs away',
  holds: 'A leader does not run away',
  'is pulled back': 'A leader does not run away, and tends to be pulled back',
  unclear: 'It is too close to call whether a leader runs away',
};

function runawayOf({ tally }: Evidence): Runaway {
  const standings = standingsOf(tally);
  const noTelling = (sentence: string): Runaway => ({ ...only(sentence), verdict: null, growth: null });
  if (typeof standings === 'string') return noTelling(standings);
  const { plan } = tally;
  const { noun } = plan.description;
  const { from, to } = stretchOf(standings.games, plan.seats);
  const cannot = 'There is no telling whether a leader runs away';
  if (from === to) return noTelling(`${cannot}: the ${noun[1]} are too short.`);
  const growth = growthOf(standings.games, from, to);
  if (growth === undefined)
    return noTelling(
      `${cannot}: too few ${noun[1]} with the same sides differ in their lead ${afterTicks(from, plan)}.`,
    );

  const { factor, low, high, games } = growth;
  const verdict =
    low > 1 + NOTABLE ? 'runs away' : high < 1 - NOTABLE ? 'is pulled back' : high <= 1 + NOTABLE ? 'holds' : 'unclear';
  const shown = (value: number): string =>
    value
      .toFixed(2)
      .replace(/^-(?=0\.00)/, '')
      .replace('-', '−');
  const sentence =
    `${VERDICTS[verdict]}: each point of lead ${afterTicks(from, plan)} goes with ` +
    `${shown(factor)} (${shown(low)} to ${shown(high)}) ${afterTicks(to, plan)}, over ${counted(games, noun)}.`;
  const note =
    `Luck alone gives 1, and running away is surely over ${1 + NOTABLE} (our threshold). A lead here is any side's over ` +
    'the others, less what that entrant usually has in that seat, so being the stronger does not count. ' +
    standings.note;
  return { sentences: [sentence], note, verdict, growth };
}

/**
 * The second half of the time before games start to end. Where many end early they are no even race, and it runs on to
 * half of a usual game. Where sides take turns it is whole turns of the table, so that none has a move more.
 */
function stretchOf(games: readonly Followed[], seats: number): Pick<Growth, 'from' | 'to'> {
  const [shortest, early, usual, longest] = [0, SHARE_ENDED, 0.5, 1].map((share) => endOfShare(games, share));
  const end = shortest === longest ? longest : Math.max(early - 1, Math.floor(usual / 2));
  const spacing = spacingAt(end);
  const to = end - (end % spacing);
  const inWhole = (unit: number): number => unit * Math.floor(to / 2 / unit);
  return { from: to - (inWhole(spacing * seats) || (ticksAreTurns(games, to) ? 0 : inWhole(spacing))), to };
}

/** Whether, up to some time, a tick seldom moves more than one side's value. */
function ticksAreTurns(games: readonly Followed[], to: number): boolean {
  const movers = games.flatMap((game) =>
    range(pointAt(game, to)).map((point) => game.tracks.filter((track) => track[point] !== track[point + 1]).length),
  );
  return movers.filter((sides) => sides > 1).length <= movers.filter((sides) => sides === 1).length / 4;
}

function growthOf(all: readonly Followed[], from: number, to: number): Growth | undefined {
  const games = all
    .filter(({ end }) => end > from)
    .map((game) => ({ entrants: game.entrants, sides: movesIn(game, from, to) }))
    .filter(({ sides }) => sides.length > 1);
  const lineups = new Set(games.map(({ entrants }) => `${entrants}`)).size;
  const byLineup = all[0].entrants.length === 2 && games.length >= GAMES_OF_A_LINEUP * lineups;
  const groups = new Map<string, number>();
  const observations = games.flatMap(({ entrants, sides }, game) =>
    sides.map(({ seat, x, y }): Observation => {
      const key = `${seat} ${byLineup ? entrants : entrants[seat]}`;
      if (!groups.has(key)) groups.set(key, groups.size);
      return { game, group: groups.get(key) as number, x, y };
    }),
  );
  const fit = panelSlope(observations, byLineup ? lineups : groups.size - 1);
  return fit && { factor: 1 + fit.slope, low: 1 + fit.low, high: 1 + fit.high, from, to, games: games.length };
}

/** Each side's value at one time, and what it then gains on the others. One that drops out gains and loses no more. */
function movesIn(game: Followed, from: number, to: number): { seat: number; x: number; y: number }[] {
  const [first, last] = [pointAt(game, from), pointAt(game, to)];
  const { tracks } = game;
  const sides = range(tracks.length).flatMap((seat) => {
    const x = tracks[seat][first];
    return x === null ? [] : [{ seat, x, y: 0 }];
  });
  for (let point = first + 1; point <= last; point++) {
    const moves = sides.flatMap((side) => {
      const [before, after] = [tracks[side.seat][point - 1], tracks[side.seat][point]];
      return before === null || after === null ? [] : [{ side, gain: after - before }];
    });
    const usual = moves.reduce((sum, { gain }) => sum + gain, 0) / moves.length;
    for (const { side, gain } of moves) side.y += gain - usual;
  }
  return sides;
}
