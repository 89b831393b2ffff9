// Worths, scores under a flag, and measures that may have no value, wherever a figure can be named.
import { beforeAll, expect, test } from 'vitest';
import { covers } from '../studies/support.js';
import { workspace } from '../support/cli.js';
import { CHESTS, market, SPLIT } from './games.js';

const space = workspace();
const CHESTS_AT = ['chests.ts', '--seed', '1'];

beforeAll(() => {
  space.write('chests.ts', CHESTS);
  space.write('market.ts', market());
});

test('compare says whether a nerf worked', () => {
  const study = space.json('compare', ...CHESTS_AT, '--to-set', 'chance.gold=6', '--worth', 'gold', '--games', '20k');
  const [[gold], [rich]] = [study.worths, study.scoresWhen];
  expect([covers(gold, -0.2 / 3), gold.significant, covers(rich, -0.1), rich.significant]).toEqual([
    true,
    true,
    true,
    true,
  ]);
  expect(study.verdict).toMatch(/^The worth of “gold” fell from 2[67]\.\d to (19|20)\.\d points/);
  expect(space.refusal('compare', ...CHESTS_AT, '--worth', 'golf')).toBe(
    'error: --worth golf: unknown option "golf"; did you mean "gold"?',
  );
});

test('compare takes a mean over the games that have a value, and still sees that nothing changed', () => {
  const flags = [...CHESTS_AT, '--games', '6000'];
  // Without gold, the chest left out was gold, which is 0. When gold is the worst, it is any of the three.
  const unlucky = space
    .json('compare', ...flags, '--to-set', 'chance.gold=0')
    .measures.find(({ name }) => name === 'fieldMeasures.unlucky');
  expect([unlucky.before, covers(unlucky, 1)]).toEqual([0, true]);
  expect(space.json('compare', ...flags).untouched).toBe(6000);
});

test('the score under a flag is the one that the report gives, where several sides can have it', () => {
  space.write(
    'flags.ts',
    `export default { seats: 4, start: () => ({ rolls: [] }), step(state, table) {
    state.rolls = [0, 1, 2, 3].map(() => table.roll(6));
    const top = [0, 1, 2, 3].filter((seat) => state.rolls[seat] === Math.max(...state.rolls));
    return { top, drawn: top.length > 1 };
  }, seatMeasures: { six: { flag: true, of: ({ rolls }, seat) => rolls[seat] === 6 } } };`,
  );
  const flags = ['flags.ts', '--games', '8000', '--seed', '1'];
  const [{ before }] = space.json('compare', ...flags).scoresWhen;
  space.text('run', ...flags);
  const [{ score }] = space.json('query', 'SELECT avg(score) AS score FROM seats WHERE six');
  expect(before).toBeCloseTo(score, 9);
  // A six shares the win with each other six: (1 − (5/6)⁴) / (4/6).
  expect(Math.abs(before - (1 - (5 / 6) ** 4) * 1.5)).toBeLessThan(0.015);
});

test('a sweep draws a worth, or a score under a flag', () => {
  const cells = (show) =>
    space
      .json('sweep', ...CHESTS_AT, '--vary', 'chance.gold=6,9', '--show', show, '--games', '6000')
      .cells.map(({ figures }) => figures[show]);
  const near = (...values) => values.map((value) => expect.objectContaining({ value: expect.closeTo(value, 1.4) }));
  expect(cells('worth.gold')).toEqual(near(0.6 / 3, 1.2 / 3));
  expect(cells('scoreWhen.rich')).toEqual(near(0.6, 0.9));
});

test('a check holds worths and scores under a flag, to targets and to a baseline', () => {
  const check = (lines, ...flags) => {
    space.write('balance.yaml', `scenarios:\n  chests: { game: chests.ts, ${lines} }\n`);
    return space.sim('check', '--seed', '1', '--json', ...flags);
  };
  const verdicts = ({ stdout }) =>
    Object.fromEntries(JSON.parse(stdout).scenarios[0].findings.map(({ figure, verdict }) => [figure, verdict]));
  expect(
    verdicts(check('drift: [], targets: [{ worth: every, min: -2%, max: 20% }, { when: rich, min: 65% }]')),
  ).toEqual({
    'worth of gold': 'fail',
    'worth of silver': 'pass',
    'worth of tin': 'pass',
    'score of the field when rich': 'pass',
  });
  const drift = 'drift: [{ worth: gold, tolerance: 4% }]';
  expect(check(drift, '--update').status).toBe(0);
  expect([check(drift).status, check(drift, '--set', 'chance.gold=9').status]).toEqual([0, 1]);
  expect(check('targets: [{ worth: gold, measure: rich, max: 5% }]').stderr).toMatch(
    /balance\.yaml:2: worth takes an entrant, a seat/,
  );
  expect(check('targets: [{ when: poor, max: 5% }]').stderr).toContain('unknown flag "poor"');
});

test('a check tells seats apart, warns of a mean over unlike ones, and says when a flag was never true', () => {
  space.write('split.ts', SPLIT);
  const targets = '[{ worth: charge, seat: every, max: 10% }, { worth: ambush, max: 20% }, { when: never, max: 50% }]';
  space.write('split.yaml', `scenarios:\n  split: { game: split.ts, drift: [], games: 4000, targets: ${targets} }\n`);
  const { scenarios, warnings } = JSON.parse(
    space.sim('check', '--config', 'split.yaml', '--seed', '1', '--json').stdout,
  );
  expect(scenarios[0].findings.slice(0, 2).map(({ figure, verdict }) => `${figure}: ${verdict}`)).toEqual([
    'worth of charge in seat 0: fail',
    'worth of charge in seat 1: pass',
  ]);
  expect(warnings).toEqual([expect.stringContaining('Only some seats or entrants are offered “ambush”')]);
  expect(space.sim('check', '--config', 'split.yaml').stdout).toContain('none of the games gave it a value');
});

test('an option that has gone does not pass a check of its drift', () => {
  space.write('gone.ts', CHESTS);
  space.write('gone.yaml', 'scenarios:\n  gone: { game: gone.ts, drift: [{ worth: every, tolerance: 50% }] }\n');
  space.text('check', '--config', 'gone.yaml', '--update');
  space.write('gone.ts', CHESTS.replace('gold: 7, ', ''));
  const { status, stdout } = space.sim('check', '--config', 'gone.yaml', '--seed', '1');
  expect([status, stdout]).toEqual([1, expect.stringContaining('no longer measured: worth of gold')]);
});

test('tune re-prices the one card that is worth too much, and looks at few others', () => {
  const { outcome, changes, search } = space.json(
    'tune',
    'market.ts',
    '--set',
    'fire=0',
    '--vary',
    'cards.*.cost=±2',
    '--target',
    'worth: cards.*, max: 12%',
    '--seed',
    '1',
  );
  expect([outcome, changes.map(({ key, to }) => [key, to])]).toEqual(['met', [['cards.Bargain.cost', 3]]]);
  expect(search.tried).toBeLessThan(search.keys);
});

test('tune turns a knob the other way if that is what lowers the worth', () => {
  const vary = ['--vary', 'cards.*.points=±3', '--target', 'worth: Bargain, max: 5%'];
  const { outcome, changes } = space.json('tune', 'market.ts', '--set', 'fire=0', ...vary, '--seed', '1');
  expect([outcome, changes.map(({ key, to }) => [key, to])]).toEqual(['met', [['cards.Bargain.points', 2]]]);
});

test("tune varies a strategy's parameter, and writes no rules for that", () => {
  const flags = [...CHESTS_AT, '--vary', 'picky.least=0..7', '--target', 'entrant: every, min: 60%'];
  // Picky takes the last chest that is good enough, and so the better one only from 6 up.
  const { changes, strategies, out } = space.json('tune', ...flags, '--strategy', 'picky');
  expect([changes[0].to, strategies, out]).toEqual([6, ['picky:least=6'], null]);
  expect(space.refusal('tune', ...flags)).toContain('nobody plays picky');
});
