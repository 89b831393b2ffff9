import { percent } from '../../../../sim/reports/format.js';
import type { ScoredOdds } from '../../../../sim/runs/exact-odds.js';

export const exactly = (share: number): string => percent(share, 2);
export const pointsOf = (share: number): string => (100 * share).toFixed(2);

export const inFull = ({ score, win, draw, loss }: ScoredOdds): string =>
  `Exact score ${exactly(score)}: wins ${exactly(win)}, draws ${exactly(draw)}, loses ${exactly(loss)}`;

/** The same odds, from the other side. */
export const reversed = ({ score, win, draw, loss }: ScoredOdds): ScoredOdds => ({
  score: 1 - score,
  win: loss,
  draw,
  loss: win,
});
