import { expect, test } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { resolveTargets } from '../../sim/check/targets.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { Tally } from '../../sim/reports/tally.js';
import { boundsOf, gapSample, zForRisk } from '../../sim/stats/bounds.js';
import { searchDice } from '../../sim/studies/best/climb.js';
import { Session } from '../../sim/studies/session.js';
import { meanOf, normal, poolOfOne } from './support.js';

const plan = await makePlan({
  entrants: ['Bludgeon', 'Crazy Joe', 'Amazing Grace'],
  strategies: ['steady'],
  seed: 1,
  games: 600,
});
const resolved = (...written) => resolveTargets(plan, written, (place) => `line ${place}`);

test.each([
  ['all equal', range(15).map(() => 0.5), 0],
  ['evenly spread', range(15).map((place) => 0.43 + place / 100), 0.14],
  ['in two camps', range(15).map((place) => (place < 7 ? 0.47 : 0.53)), 0.06],
])("a gap's interval holds the truth with scores %s", (_, rates, truth) => {
  const dice = searchDice(1);
  const held = range(500).map(() => {
    const seen = rates.map((rate) => rate + normal(dice) * 0.005);
    const { low, high } = boundsOf(gapSample(seen, 10_000), zForRisk(0.05));
    expect(high - low).toBeLessThan(0.08);
    return +(low <= truth && truth <= high);
  });
  expect(meanOf(held)).toBeGreaterThan(0.95);
});

test('a gap is the best score less the worst', async () => {
  const tally = await new Session(poolOfOne()).extend(new Tally(plan));
  const means = (written) => resolved({ ...written, max: '90%' }).map(({ quantity }) => quantity.read(tally).mean);
  for (const [gap, scores] of [
    ['entrants', means({ entrant: 'every' })],
    ['seats', means({ seat: 'every' })],
  ]) {
    expect(means({ gap })).toEqual([Math.max(...scores) - Math.min(...scores)]);
  }
});

const GAP = { gap: 'entrants', max: '9%' };
test.each([
  [[{ gap: 'entrant', max: '9%' }], /did you mean "entrants"/],
  [[{ ...GAP, entrant: 'Bludgeon' }], /takes only min, max and margin/],
  [[GAP, { entrant: 'Bludgeon', min: '55%' }, { entrant: 'Crazy Joe', max: '45%' }], /^line 0: .* contradicts/],
  // The other two would have 47.1% or more, and the three must average 50%.
  [[GAP, { entrant: 'Bludgeon', min: '56.1%' }], /contradicts/],
  [[GAP, { entrant: 'Bludgeon', max: '43.9%' }], /contradicts/],
  [
    [
      { gap: 'entrants', min: '21%' },
      { entrant: 'every', min: '40%', max: '60%' },
    ],
    /contradicts/,
  ],
])('%j is refused', (written, message) => {
  expect(() => resolved(...written)).toThrow(message);
});

test('a gap that only just leaves room is accepted', () => {
  expect(resolved(GAP, { entrant: 'Bludgeon', min: '56%' })).toHaveLength(2);
});
