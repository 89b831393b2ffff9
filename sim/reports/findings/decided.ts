// From what point the leader nearly always wins. Points are shares of each game's own length, so that every game counts
// at every point: by the clock, the later ones would be of the long and close games alone.
import { range } from '../../api/dice.js';
import { leaderAt, NO_LEADER } from '../../engine/series.js';
import type { Plan } from '../../plan/plan.js';
import { WIN } from '../../results/columns.js';
import { type Rate, rateOf } from '../../stats/intervals.js';
import { sumOf } from '../../stats/linear.js';
import { capitalised, counted, percent, percentWithRange } from '../format.js';
import { afterTicks, pointAt } from '../series/sample.js';
import { type Evidence, type Finding, type FindingKind, only } from './evidence.js';
import { type Standings, standingsOf } from './standing.js';

/** Ours: nearly always is nine times in ten. */
export const NEARLY_ALWAYS = 0.9;
/** Games that are all of one length, up to this, are looked at after every tick. Others are looked at in tenths. */
const MOST_TICKS = 20;

/** How often the leader at some point went on to win, out of the games that had one then. */
export interface LeaderWins extends Rate {
  /** How much of its game had been played. */
  readonly share: number;
  /** The clock then, if all the games are of one length. */
  readonly time: number | null;
  /** That point in words: `after 3 rounds of 9`. */
  readonly when: string;
}

export interface Decided extends Finding {
  /** In order, without the start and the end. */
  readonly points: readonly LeaderWins[];
  /** The first of them from which the leader surely wins nine times in ten, if there is one. */
  readonly from: LeaderWins | null;
}

export const DECIDED: FindingKind<Decided> = { heading: 'When it is decided', find: decidedOf };

function decidedOf({ tally }: Evidence): Decided {
  const standings = standingsOf(tally);
  if (typeof standings === 'string') return { ...only(standings), points: [], from: null };
  const { noun } = tally.plan.description;
  const points = pointsOf(standings, tally.plan).filter(({ of }) => of > 0);
  if (points.length === 0) {
    const sentence = `No side led between the start of a recorded ${noun[0]} and its end, so there is no such point to find.`;
    return { ...only(sentence), points, from: null };
  }
  const from = points[points.findLastIndex(({ low }) => low < NEARLY_ALWAYS) + 1] ?? null;
  const last = points[points.length - 1];
  const wins = (point: LeaderWins): string =>
    `${percentWithRange(point.rate, point)} of the ${counted(point.of, noun)} that have one`;
  const verdict = from
    ? `${capitalised(from.when)}, and from then on, the leader nearly always wins. At that point it wins ${wins(from)}.`
    : last.high < NEARLY_ALWAYS
      ? `The lead does not settle it: even ${last.when}, the leader wins only ${wins(last)}.`
      : `It is too close to call whether the leader ever nearly always wins: ${last.when}, it wins ${wins(last)}.`;
  const halfway = points.findLast(({ share }) => share <= 0.5);
  const sentences = [
    verdict,
    halfway && halfway !== (from ?? last) && `${capitalised(halfway.when)}, the leader wins ${wins(halfway)}.`,
    upsideDown(standings),
  ].filter((sentence) => typeof sentence === 'string');
  const note =
    `Nearly always is surely ${percent(NEARLY_ALWAYS, 0)} or more (our threshold), and a draw is no win. ` +
    `A leader may be ahead because it is the stronger. ${standings.note}`;
  return { sentences, note, points, from };
}

function pointsOf({ games, leading }: Standings, plan: Plan): LeaderWins[] {
  const length = games.every(({ end }) => end === games[0].end) ? games[0].end : null;
  const parts = length !== null && length <= MOST_TICKS ? length : 10;
  const timeOf = (end: number, part: number): number => Math.floor((end * part) / parts);
  return range(parts)
    .slice(1)
    .map((part) => {
      const results = games.flatMap((game) => {
        const leader = leaderAt(game.tracks, pointAt(game, timeOf(game.end, part)), leading);
        return leader === NO_LEADER ? [] : game.results[leader];
      });
      const time = length && timeOf(length, part);
      const when =
        time === null ? `at ${percent(part / parts, 0)} of the way through` : `${afterTicks(time, plan)} of ${length}`;
      const won = rateOf(results.filter((result) => result === WIN).length, results.length);
      return { share: part / parts, time, when, ...won };
    });
}

/** Says so if the side that leads at the end wins less often than the sides do as a whole. */
function upsideDown({ games, leading }: Standings): string | undefined {
  const led = games
    .map(({ tracks, clock, results }) => ({ leader: leaderAt(tracks, clock.length - 1, leading), results }))
    .filter(({ leader }) => leader !== NO_LEADER);
  const won = rateOf(led.filter(({ leader, results }) => results[leader] === WIN).length, led.length);
  const shares = led.map(({ results }) => results.filter((result) => result === WIN).length / results.length);
  if (!(won.high < sumOf(shares) / led.length)) return undefined;
  return `The leader at the very end wins only ${percentWithRange(won.rate, won)}: check that the "standing" is meant to be '${leading}'.`;
}
