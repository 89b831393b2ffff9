import { describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

const here = workspace();
const SEASONS = ['run', '--mode', 'season', '--seed', '5', '--games', '300', '--seats', '3'];
const report = here.json(...SEASONS, '--workers', '2', '--name', 'cup');
const query = (sql, run = 'cup') => here.json('query', sql, '--run', run);

test('one worker, two workers and the stored run give the same title figures', () => {
  expect(report.titles.campaigns).toBe(300);
  expect(here.json(...SEASONS, '--workers', '1').titles).toEqual(report.titles);
  expect(here.json('report', 'cup').titles).toEqual(report.titles);
});

test('the full report has every part', () => {
  const text = here.text('report', 'cup');
  for (const part of [
    'TV: who holds it',
    'The Spiders (Selwyn)',
    'After round',
    'Reigns, in',
    'Starting as',
    'by build',
    'are ours',
  ]) {
    expect(text).toContain(part);
  }
  expect(text).not.toMatch(/undefined|NaN|null/);
});

describe('SQL', () => {
  test('titles has the counts of the report, for every holder after every round', () => {
    const rows = query(
      'SELECT title, holder, entrant, member, build, round, count(*) AS count FROM titles GROUP BY ALL',
    );
    const expected = report.titles.titles.flatMap(({ name: title, holders }) =>
      holders.flatMap(({ name: holder, entrant, member, build, byRound }) =>
        byRound.map(({ count }, round) => ({ title, holder, entrant, member, build, round, count })),
      ),
    );
    const sorted = (all) =>
      all
        .filter(({ count }) => count > 0)
        .map((row) => JSON.stringify(row))
        .sort();
    expect(sorted(rows)).toEqual(sorted(expected));
  });

  test('reigns has the reigns of the report', () => {
    const rows = query(`SELECT count(*) AS count, count(*) FILTER (running) AS running, sum(rounds) AS rounds,
      count(*) FILTER (lost_in = won_in + 2) AS two FROM reigns GROUP BY title ORDER BY title`);
    expect(rows).toEqual(
      report.titles.titles.map(({ reigns: { count, running, survival } }) => ({
        count,
        running,
        rounds: 300 * 12,
        two: survival[1].ended,
      })),
    );
  });

  test('a vacancy is a row with no holder', () => {
    const titles = Array.from({ length: 11 }, (_, place) => `{ name: Belt ${place}, match: singles }`);
    here.write('belts.yaml', `titles: [${titles}]\nentrants: [Gary, Greg]`);
    here.text('run', '--mode', 'season', '--roster', 'belts.yaml', '--games', '20', '--name', 'belts');
    expect(
      query('SELECT holder, entrant, seat, build, member FROM titles WHERE round = 0 AND holder IS NULL', 'belts'),
    ).toEqual(Array(20).fill({ holder: null, entrant: null, seat: null, build: null, member: null }));
  });

  test('unfinished campaigns have no rows, and the report says that it leaves them out', () => {
    const { warnings, titles } = here.json(...SEASONS, '--step-limit', '12', '--name', 'cut');
    expect(warnings.join()).toContain('the title figures leave them out');
    expect(titles.campaigns).toBe(0);
    expect(query('SELECT count(*) AS count FROM titles', 'cut')).toEqual([{ count: 0 }]);
  });
});

describe('replay', () => {
  const story = here.json('replay', 'cup', '--game', '7');

  test('numbers every inner game, and ends with the stored holders', () => {
    expect(story.matchesStored).toBe(true);
    expect(story.lines.flatMap(({ inner }) => inner ?? [])).toEqual(story.innerGames.map((_, number) => number));
    expect(story.innerGames).toHaveLength(story.measures.bouts);
    expect(
      query(
        'SELECT title AS name, list(holder ORDER BY round) AS holders FROM titles WHERE game = 7 GROUP BY title ORDER BY title',
      ),
    ).toEqual(story.titles);
  });

  test('opens one of them', () => {
    const opened = here.json('replay', 'cup', '--game', '7', '--inner', '4');
    expect(opened).toMatchObject({
      ...story.innerGames[4],
      summary: story.lines.find(({ inner }) => inner === 4).text,
    });
    expect(here.text('replay', 'cup', '--game', '7', '--inner', '4')).toContain('wins the opening roll');
  });

  test('refuses one that was not played', () => {
    expect(here.refusal('replay', 'cup', '--game', '7', '--inner', '999')).toContain(
      `numbered 0 to ${story.innerGames.length - 1}`,
    );
    here.text('run', '--games', '10', '--name', 'bouts');
    expect(here.refusal('replay', 'bouts', '--game', '0', '--inner', '0')).toContain('no games within it');
  });
});
