import type { GameDescription } from '../../../sim/plan/description.js';

export const SCORES =
  'SELECT entrant, avg(score) AS score, count(*) AS games\nFROM seats\nGROUP BY ALL\nORDER BY score DESC';

const column = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Queries to start from, in the game's own terms. */
export function examplesFor({
  stats,
  measures,
  length,
  noun,
  series = [],
}: GameDescription): [title: string, sql: string][] {
  const each = (names: readonly string[], example: (name: string) => [string, string]): [string, string][] =>
    names.slice(0, 1).map(example);
  const keys = stats.map(({ key }) => key);
  const categories = measures.filter(({ kind }) => kind === 'category').map(({ name }) => name);
  return [
    ['Each entrant’s score', SCORES],
    ['Score by seat', 'SELECT seat, avg(score) AS score\nFROM seats\nGROUP BY ALL\nORDER BY seat'],
    ...each(keys, (key) => [
      `Score by ${key}`,
      `SELECT entrants.${column(key)}, avg(seats.score) AS score\nFROM seats JOIN entrants USING (run, entrant)\nWHERE NOT against\nGROUP BY ALL\nORDER BY 1`,
    ]),
    ...each(categories, (name) => [
      `Wins by ${name}`,
      `SELECT winner, ${column(name)}, count(*) AS games\nFROM games\nWHERE winner IS NOT NULL\nGROUP BY ALL\nORDER BY games DESC`,
    ]),
    ...each(length === undefined ? [] : [length], (name) => [
      `The longest ${noun[1]}`,
      `SELECT *\nFROM games\nORDER BY ${column(name)} DESC\nLIMIT 10`,
    ]),
    ...each(
      series.map(({ name }) => name),
      (name) => [
        `The series ${name} at the end`,
        `SELECT result, median(value) AS median, count(value) AS counted\nFROM series\nWHERE series = '${name}' AND final\nGROUP BY ALL\nORDER BY result`,
      ],
    ),
  ];
}
