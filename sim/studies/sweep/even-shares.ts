// From the games at each player count to every score's distance from an even share.

import { range } from '../../api/dice.js';
import { allPlayAlike, choicesAmong } from '../../reports/findings/choices.js';
import { asShown, shownNamesOf } from '../../reports/shown-names.js';
import type { Tally } from '../../reports/tally.js';
import { type Interval, type Moments, scoreInterval, zFor } from '../../stats/intervals.js';
import { type ByPlayers, type CountScore, type PlayerCount, verdictOnPlayers } from './by-players.js';
import type { Axis } from './result.js';

/** The chance of any wrong ● in the table. */
const FALSE_ALARMS = 0.05;

interface CountedCell {
  /** One for each axis. */
  readonly values: readonly unknown[];
  readonly tally: Tally;
}

interface Row {
  readonly label: string;
  readonly record: Moments;
}

export function byPlayersOf(axes: readonly Axis[], cells: readonly CountedCell[]): ByPlayers {
  const other = axes.findIndex(({ kind }) => kind !== 'seats');
  const alike = cells.every(({ tally }) => tally.plan.entrants.length === 1 || allPlayAlike(tally));
  const rows = cells.map(({ tally }) => (alike ? seatRows(tally) : entrantRows(tally)));
  const z = zFor(1 - FALSE_ALARMS / rows.flat().length);
  const counts = cells.map(({ values, tally }, place): PlayerCount => {
    const even = evenShareOf(tally, z);
    return {
      seats: tally.plan.seats,
      ...(other >= 0 && { value: values[other] }),
      even: even?.share ?? null,
      scores: rows[place].map((row) => countScoreOf(row, even, z)),
    };
  });
  const table = { rows: alike ? 'seats' : 'entrants', key: axes[other]?.key ?? null, counts } as const;
  return { ...table, verdict: verdictOnPlayers(asShown({ ...table, shownNames: shownNamesOf(cells[0].tally.plan) })) };
}

const seatRows = (tally: Tally): Row[] =>
  range(tally.plan.seats).map((seat) => ({ label: `Seat ${seat}`, record: tally.seatRecord(seat) }));

const entrantRows = (tally: Tally): Row[] =>
  choicesAmong(tally, tally.placesOf(false)).map(({ entrant, record }) => ({ label: entrant.label, record }));

type EvenShare = Interval & { readonly share: number };

/** Where sides can all lose, or several can win, it is measured and so has noise of its own. */
function evenShareOf(tally: Tally, z: number): EvenShare | undefined {
  const { seats, entrants, description } = tally.plan;
  if (seats === 1 || description.fixedSeats || tally.winTogether) return undefined;
  const everyone = tally.record(range(entrants.length));
  if (Math.abs(everyone.sum - tally.games) < 1e-3) return { share: 1 / seats, low: 1 / seats, high: 1 / seats };
  return { share: everyone.sum / everyone.count, ...scoreInterval(everyone, z) };
}

function countScoreOf({ label, record }: Row, even: EvenShare | undefined, z: number): CountScore {
  const own = { label, games: record.count, score: record.sum / record.count, ...scoreInterval(record) };
  if (even === undefined) return { ...own, fromEven: null };
  const wide = scoreInterval(record, z);
  const [low, high] = [wide.low - even.high, wide.high - even.low];
  return { ...own, fromEven: { difference: own.score - even.share, low, high, significant: low > 0 || high < 0 } };
}
