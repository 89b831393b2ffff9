import { describe, expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { ruleDifferences } from '../../sim/base/card-lists.js';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { earlierRun } from '../../sim/reports/changes/earlier-run.js';
import { gapBetween } from '../../sim/reports/changes/gaps.js';
import { editedFiles, rebuiltEntrants, rebuiltWarnings } from '../../sim/reports/changes/setup.js';
import { scoreDifference } from '../../sim/stats/differences.js';

describe('the gap between best and worst', () => {
  const dice = new SeededDice(1, 0, 0);
  const record = (wins, count) => ({ count, sum: wins, squares: wins });
  const played = (percent, games) => record(range(games).filter(() => dice.roll(100) <= percent).length, games);
  /** Every score counts as having changed, so that only the gap's own test is tried. */
  const gapOf = (before, after) => {
    const [old, now] = [before, after].map(
      (all) => new Map<string, never>(all.map((each, place) => [`${place}`, each])),
    );
    const changes = before.map((each, place) => ({
      label: `${place}`,
      significant: true,
      ...scoreDifference(each, after[place]),
    }));
    return gapBetween('entrants', old, now, changes);
  };
  const exact = (...percents) => percents.map((percent) => record(100 * percent, 10_000));

  test('is from best to worst, whoever they are', () => {
    expect(gapOf(exact(70, 50, 30), exact(45, 50, 55)).sentence).toBe(
      'The gap between the best and the worst entrant narrowed, from 40.0 to 10.0 points.',
    );
    expect(gapOf(exact(55, 45), exact(30, 70))).toMatchObject({ direction: 'widened', after: expect.closeTo(0.4) });
    // The leader was brought down, but another took its place.
    expect(gapOf(exact(70, 50, 30), exact(50, 70, 30)).direction).toBe(null);
  });

  test.each([
    ['an even field, played for less before', Array(10).fill(50), 50, 400],
    ['an uneven field', [70, 60, 50, 40, 30], 200, 200],
  ])('is seldom said to move when it has not: %s', (_, percents, gamesBefore, gamesAfter) => {
    const claims = range(300).filter(() => {
      const [before, after] = [gamesBefore, gamesAfter].map((games) => percents.map((each) => played(each, games)));
      return gapOf(before, after).direction !== null;
    });
    expect(claims.length).toBeLessThan(15);
  });
});

test('an entrant whose stats changed is named, with its builds', async () => {
  const planWith = (stats) => makePlan({ entrants: [`Ace,${stats},stamina=0`, 'Bludgeon'] });
  const [before, after] = await Promise.all(['speed=4,strength=0', 'speed=3,strength=1'].map(planWith));
  expect(rebuiltWarnings(rebuiltEntrants(before, after))).toEqual([
    'The stats of Ace changed between the runs, from Spd4 Str0 Sta0 to Spd3 Str1 Sta0.',
  ]);
  expect(rebuiltEntrants(before, before)).toEqual([]);
});

test("an edited file is told from a run's own changes, and named without its folder", () => {
  const plan = (cards, ruleChanges = [], hash = 'a') => ({
    rules: { cards },
    ruleChanges,
    cardLists: [{ key: 'cards', source: '/home/me/cards.csv' }],
    versions: { plugins: [{ kind: 'game', file: 'mine/game.ts', hash }] },
  });
  const before = plan({ Kite: { cost: 1 } });
  const said = (after) => editedFiles(before as never, after, ruleDifferences(before.rules, after));
  const sheet = ['The spreadsheet cards.csv changed between the runs.'];
  expect(said(plan({ Kite: { cost: 2 } }))).toEqual(sheet);
  expect(said(plan({ Kite: { cost: 1 }, Box: { cost: 1 } }))).toEqual(sheet);
  expect(said(plan({ Kite: { cost: 2 } }, [{ key: 'cards.Kite.cost', from: 1, to: 2 }]))).toEqual([]);
  expect(said(plan({ Kite: { cost: 3 } }, [{ key: 'cards.Kite.cost', from: 2, to: 3 }]))).toEqual(sheet);
  expect(said(plan({}, [{ key: 'cards.Kite', from: { cost: 1 } }]))).toEqual([]);
  expect(said(plan({ Kite: { cost: 1 } }, [], 'b'))).toEqual([expect.stringMatching(/^The game file game\.ts,/)]);
});

test('the run to compare with is an earlier one of the same mode, as like it as can be', () => {
  const usual = { game: 'g', mode: 'm', seed: 1, entrants: [{ label: 'A' }], rules: 'old' };
  const run = (id, plan = {}, games = 10) => ({ id, games, manifest: { plan: { ...usual, ...plan } as never } });
  const after = run('after', { rules: 'new' });
  const fromBest = [
    run('alike'),
    run('other seed', { seed: 2 }),
    run('other entrants', { entrants: [] }),
    run('neither', { seed: 2, entrants: [] }),
    run('the same games', { rules: 'new' }),
  ];
  const never = [run('empty', {}, 0), run('mode', { mode: 'n' }), run('game', { game: 'h' })];
  const picks = range(6).map(
    (first) => earlierRun(after, [...fromBest.slice(first), ...never, after, run('later')])?.id,
  );
  expect(picks).toEqual([...fromBest.map(({ id }) => id), undefined]);
  expect(earlierRun(after, [run('older'), run('newer'), after]).id).toBe('newer');
});
