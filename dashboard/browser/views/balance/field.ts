import type { Standing } from '../../../../sim/reports/figures.js';
import { byScore, capitalised, type Noun } from '../../../../sim/reports/format.js';
import type { Data } from '../../api.js';
import type { Columns } from '../../charts/columns.js';
import type { Params } from '../../location.js';

const MOST_ROWS = 40;

export type Balance = Data<'balance'>;

export interface BalanceProps {
  readonly balance: Balance;
  /** The address of some of the run's games, where there is a server to replay them. */
  gamesLink(selection: Params): string | undefined;
}

/** Those that played, from the best. */
export function ranked<T extends Standing>(standings: readonly T[]): T[] {
  return byScore(standings.filter(({ games }) => games > 0));
}

/** A list too long to draw keeps its two ends. */
export function bothEnds<T>(list: readonly T[]): T[] {
  return list.toSpliced(MOST_ROWS / 2, Math.max(0, list.length - MOST_ROWS));
}

export function leftOut(list: readonly unknown[]): string {
  return list.length > MOST_ROWS ? ` The ${list.length - MOST_ROWS} in the middle are in the table only.` : '';
}

export const evenShare = ({ evenScore }: Balance): number | undefined => evenScore ?? undefined;

/** Those that the field met: in its order if it played among itself, and then any others. */
export function opponentsOf({ entrants, against, matchups }: Balance): string[] {
  const met = new Set(matchups.map(({ opponent }) => opponent));
  return [...ranked(entrants), ...against].map(({ label }) => label).filter((label) => met.has(label));
}

/** A standing's own figures, without whatever else its object holds. */
export function standingRecord({ score, low, high, games, wins, draws, losses, unfinished }: Standing): Standing {
  return { score, low, high, games, wins, draws, losses, unfinished };
}

/**
 * The columns of `standingRecord`, where each result is one of `noun`. Nothing is said of unfinished games if there
 * are none.
 */
export function standingColumns(standings: readonly Standing[], noun: Noun): Columns {
  return {
    games: { heading: capitalised(noun[1]) },
    unfinished: { hidden: standings.every(({ unfinished }) => unfinished === 0) },
  };
}
