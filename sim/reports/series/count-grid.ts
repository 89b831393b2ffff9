// A table of counts in words, for the terminal and a page alike. It imports no analysis, so pages can bundle it.
import { capitalised, meanWithRange, type Noun, percentWithRange } from '../format.js';
import type { CountTable } from './counts.js';

export function countGrid({ hasAmounts, rows }: CountTable, noun: Noun): { head: string[]; cells: string[][] } {
  const scored = rows.some(({ score }) => score !== null);
  const head = [
    'Name',
    ...(hasAmounts ? [`Amount per ${noun[0]}`] : []),
    `Times per ${noun[0]}`,
    `${capitalised(noun[1])} with it`,
    ...(scored ? ['Score of sides with it'] : []),
  ];
  const cells = rows.map(({ name, amount, times, games, score }) => [
    name,
    ...(hasAmounts ? [meanWithRange(amount)] : []),
    meanWithRange(times),
    percentWithRange(games.rate, games),
    ...(scored ? [score ? percentWithRange(score.score, score) : ''] : []),
  ]);
  return { head, cells };
}
