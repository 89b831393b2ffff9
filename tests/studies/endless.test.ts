import { expect, test } from 'vitest';
import { checkScenario } from '../../sim/check/check.js';
import { loadSuite } from '../../sim/check/suite.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { Tally } from '../../sim/reports/tally.js';
import { BEST } from '../../sim/studies/best/best.js';
import { COMPARE } from '../../sim/studies/compare/compare.js';
import { ROBUST } from '../../sim/studies/robust/robust.js';
import { Session } from '../../sim/studies/session.js';
import { SWEEP } from '../../sim/studies/sweep/sweep.js';
import { TUNE } from '../../sim/studies/tune/tune.js';
import { perform, poolOfOne } from '../search/support.js';
import { workspace } from '../support/cli.js';

/** `stuck` games in 100 never end. Seat 0 wins 70% of the rest, so the seats' gap is 40 points times the share that end. */
const GAME = {
  rules: { stuck: 0, jam: false },
  stated: ['stuck'],
  builds: { stats: { a: [0, 2], b: [0, 2] }, points: 2 },
  start: () => ({ roll: 0 }),
  step: (state, table, { stuck, jam }) => {
    state.roll ||= table.roll(100);
    return jam || state.roll <= stuck ? undefined : { top: [table.roll(10) <= 7 ? 0 : 1] };
  },
};
const request = { game: holdInThread(GAME), stepLimit: 3, games: 600 };
const jammed = { ...request, set: ['stuck=100'], games: 1e6 };
const NONE = 'none of the first 100 games ended within the limit of 3 steps (--step-limit)';
const GAP = 'gap: seats, max: 25%, margin: 4%';

test.each([
  ['compare', COMPARE, { toSet: ['stuck=1'] }],
  ['robust', ROBUST, {}],
  ['sweep', SWEEP, { vary: ['jam=true,false'] }],
  ['tune', TUNE, { vary: ['stuck=0,1'], targets: [GAP] }],
  ['best', BEST, {}],
])('%s stops if nothing ends', async (_, kind, options) => {
  await expect(perform(kind, jammed, options, poolOfOne(64))).rejects.toThrow(NONE);
});

test('a sweep leaves out such a cell, and counts the same games whatever the batches', async () => {
  const { perform: sweep } = await SWEEP.prepare({ ...request, seed: 1 }, { vary: ['stuck=0,10,100'] });
  const sessions = [7, 250].map((batch) => new Session(poolOfOne(batch)));
  const [one, other] = await Promise.all(sessions.map(sweep));
  expect([one, sessions[0].played]).toEqual([other, sessions[1].played]);
  expect(one.cells.map(({ values }) => values)).toEqual([[0], [10]]);
  expect(one.skipped).toEqual([{ values: [100], reason: NONE }]);
});

test('robust skips such a reading', async () => {
  const { skipped } = await perform(ROBUST, request, { mixes: 0 });
  expect(skipped.map(({ reason }) => reason)).toEqual([NONE]);
});

test('a long study warns once of an unfinished game', async () => {
  const warnings = [];
  const session = new Session(poolOfOne(20), { onWarning: (warning) => warnings.push(warning) });
  session.expect(1e8);
  await session.extend(new Tally(await makePlan({ ...request, seed: 1, set: ['stuck=50'] })));
  expect(warnings).toEqual([expect.stringMatching(/^with seed 1 and stuck=50, game \d+ passed the limit of 3 steps/)]);
});

test('tune does not close a gap with unfinished games, unless a target allows them', async () => {
  const tune = (...targets) => perform(TUNE, { ...request, games: 60_000 }, { vary: ['stuck=60,100'], targets });
  expect(await tune(GAP)).toMatchObject({ outcome: 'missed', changes: [], overlay: null });
  expect(await tune(GAP, 'measure: unfinished, max: 70%')).toMatchObject({ outcome: 'met', changes: [{ to: 60 }] });
});

test('tune neither accepts rules in force that are largely unfinished, nor stays at them', async () => {
  const given = { ...request, games: 60_000, set: ['stuck=60'] };
  const tune = (vary) => perform(TUNE, given, { vary: [vary], targets: ['gap: seats, max: 60%, margin: 5%'] });
  const { outcome, verdict } = await tune('stuck=50');
  expect([outcome, verdict]).toEqual(['missed', expect.stringMatching(/unfinished is .* should be at most 5%/)]);
  expect(await tune('stuck=0')).toMatchObject({ outcome: 'met', changes: [{ to: 0 }] });
});

test.each([
  ['stuck=0', 'pass', []],
  ['stuck=1', 'pass', ['pass']],
  ['stuck=100', 'fail', ['fail']],
])('a check of a gap with %s gives %s', async (set, verdict, implied) => {
  const home = workspace();
  home.write(
    'game.js',
    `export default { rules: ${JSON.stringify(GAME.rules)}, start: ${GAME.start}, step: ${GAME.step} };`,
  );
  const keys = `game: ./game.js, stepLimit: 3, set: ${set}, drift: [], targets: [{ gap: seats, max: 60% }]`;
  const [scenario] = (await loadSuite({ config: home.write('balance.yaml', `scenarios:\n  s: { ${keys} }`) }))
    .scenarios;
  const outcome = await checkScenario(scenario, undefined, 1, poolOfOne(), {});
  expect([outcome.verdict, ...outcome.findings.map((each) => each.verdict)]).toEqual([verdict, 'pass', ...implied]);
});
