import { expect, test } from 'vitest';
import { parseTarget, resolveKnobs } from '../../sim/studies/tune/config.js';
import { fixOf } from '../../sim/studies/worth/fixes.js';
import { workspace } from '../support/cli.js';

const space = workspace();

// Each point of luck wins one game in 25, so the side scores 52%, and Clover is worth 12 points of that.
const CHARMS = `export default { seats: 1,
  rules: { charms: { Clover: { luck: 3, copies: 2 }, Pebble: { luck: 0, copies: 2 } } },
  start: () => ({}),
  step: (_state, table, { charms }) =>
    ({ top: charms[table.choose(0, ['Clover', 'Pebble'])].luck + 10 >= table.roll(25) ? [0] : [] }),
  strategies: { first: (_state, options) => options[0] } };`;

test("a finding's fix is a search that mends it", () => {
  space.write('charms.ts', CHARMS);
  const [{ fix }] = space.json('worth', 'charms.ts', '--games', '20000', '--seed', '1').findings;
  expect(fix).toEqual({ targets: ['worth: Clover, max: 10.5%'], vary: ['charms.Clover.luck=1..5'] });
  const tuned = space.json('tune', 'charms.ts', '--target', fix.targets[0], '--vary', fix.vary[0], '--seed', '1');
  expect(tuned).toMatchObject({ outcome: 'met', changes: [{ key: 'charms.Clover.luck', from: 3, to: 2 }] });
});

const ODD = 'Dr. No, max: 1';
const rules = { cards: { [ODD]: { cost: 1, harm: -2, odds: 0.2, gold: 100, draw: 0 }, Imp: { cost: 11 } } };
const option = (label, worth, groups = []) => ({ label, worth, groups, offered: { count: 0 } });
const seat = (place, worth) => ({ by: 'seat', place, worth, low: worth, high: worth, score: 0.5 });
const options = [option(ODD, 0.08), option('buy Imp', 0.04), option('true', 0, [seat(0, 0.2), seat(1, -0.2)])];
const fix = (kind, ...labels) =>
  fixOf({ kinds: [kind], options: labels, sentence: '' }, { rules, score: 0.5, options });

test.each([
  ['must', [ODD], { worth: ODD, max: '10%' }],
  ['underpriced', [ODD], { worth: ODD, max: '4%' }],
  ['combination', ['buy Imp', ODD], { worth: ODD, max: '4%' }],
  ['standIn', ['buy Imp', ODD], { worth: 'buy Imp', min: '0.5%', max: '10%' }],
  ['trap', ['true'], { worth: 'true', min: '0.5%', max: '10%' }],
  ['uneven', ['true'], { worth: 'true', seat: 'every', max: '10%' }],
])('the target for %s reads back, whatever the name', (kind, labels, target) => {
  expect(fix(kind, ...labels).targets.map(parseTarget)).toEqual([target]);
});

test('the numbers of the row may move, and keep their signs', () => {
  const knobs = resolveKnobs(rules, fix('dead', ODD, 'buy Imp', 'true').vary);
  expect(knobs.map(({ key, values }) => [key.split('.').at(-1), values[0], values.at(-1)])).toEqual([
    ['cost', 0, 3],
    ['harm', -4, -1],
    ['odds', 0.1, 0.3],
    ['gold', 50, 150],
    ['cost', 5, 17],
  ]);
});
