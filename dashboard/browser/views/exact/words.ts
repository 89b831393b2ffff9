import { percent } from '../../../../sim/reports/format.js';
import type { ScoredOdds } from '../../../../sim/runs/exact-odds.js';

const EXACT = { decimals: 2 };

/** For tables, which have as many decimals as `exactly`. */
export const EXACT_COLUMNS = { exact: EXACT, score: EXACT, win: EXACT, draw: EXACT, loss: EXACT, givesAway: EXACT };

export const exactly = (share: number): string => percent(share, EXACT.decimals);
export const pointsOf = (share: number): string => (100 * share).toFixed(EXACT.decimals);

export const inFull = ({ score, win, draw, loss }: ScoredOdds): string =>
  `Exact score ${exactly(score)}: wins ${exactly(win)}, draws ${exactly(draw)}, loses ${exactly(loss)}`;

/** The same odds, from the other side. */
export const reversed = ({ score, win, draw, loss }: ScoredOdds): ScoredOdds => ({
  score: 1 - score,
  win: loss,
  draw,
  loss: win,
});
