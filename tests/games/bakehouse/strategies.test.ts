import { expect, test } from 'vitest';
import { rulebookOf } from '../../../sim/games/bakehouse/rules.js';
import { makePlan } from '../../../sim/plan/make-plan.js';
import { Odds } from '../../../strategies/bakehouse/appraisal.js';
import bakehouse from '../../../strategies/bakehouse/index.js';
import { compiled, playWith, simulate } from '../../support/play.js';
import { SMARTS, stage, times } from './support.js';

const { rules, entrants } = await makePlan({ game: 'bakehouse' });
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const against = (strategy) => entrants.map(({ label }) => `${label},strategy=${strategy}`);

test.each([
  ['crowdpleaser', 0.65],
  ['brawler', 0.65],
  ['showoff', 0.85],
  ['homebaker', 0.95],
  ['random', 0.95],
])('over the roster, allrounder beats %s in more than %d of duels', async (strategy, least) => {
  const figures = await simulate({ game: 'bakehouse', against: against(strategy), games: 5760 });
  expect(mean(figures.entrants.slice(0, entrants.length).map(({ score }) => score))).toBeGreaterThan(least);
});

test('allrounder uses every action', async () => {
  const { fieldMeasures } = await simulate({ game: 'bakehouse', mode: 'trios', games: 2000 });
  for (const action of ['Bake', 'Attack', 'Revive', 'Damage', 'Drama', 'Signature', 'Trick'])
    expect(fieldMeasures[`chose${action}`].mean, action).toBeGreaterThan(0.02);
});

test('crowdpleaser draws the biggest audience', async () => {
  const audience = async (strategy) =>
    (await simulate({ game: 'bakehouse', strategies: [strategy], games: 2000 })).measures.audience;
  expect((await audience('crowdpleaser')).low).toBeGreaterThan((await audience('allrounder')).high);
});

test('allrounder gambles when behind, and plays safe when ahead', async () => {
  const complexity = async (lead) => {
    const { show, teams, bakers } = await stage();
    Object.assign(show, { stage: 2, round: 2, asking: 'complexity' });
    Object.assign(bakers[0], { skill: SMARTS, skills: [6, 10, 6, 6, 6, 6] });
    teams[0].stagePoints[1] = lead;
    const player = bakehouse.modes.duel.strategies.allrounder.create({ rules, mode: 'duel' });
    return player.choose(show, [0, 1, 2, 3, 4], { seat: 0 });
  };
  expect(await complexity(-40)).toBeGreaterThan(await complexity(40));
});

test('the odds agree with sums done by hand', () => {
  const odds = new Odds(rulebookOf(rules));
  expect(odds.ofBaking(6).recipes[0].mean).toBeCloseTo(19.5);
  // Only a 1 against two sixes misses by 5.
  expect(odds.ofBaking(6).recipes[2].ruin).toBeCloseTo(1 / 216);
  const [win, tie] = [15 / 36, 6 / 36];
  expect(odds.ofExchange(0).win).toBeCloseTo(win);
  expect(odds.ofExchange(0).dealt).toBeCloseTo(35 / 36);
  expect(odds.ofExchange(0).repelled).toBeCloseTo((1 - tie ** 3 - 6 * win * win * tie) / 2);
});

test.each(['trios', 'pairs', 'freeforall'])('in %s, the plans that allrounder keeps never go stale', async (mode) => {
  const ready = await compiled({ game: 'bakehouse', mode });
  const { create } = bakehouse.modes[mode].strategies.allrounder;
  const forgetful = { choose: (...asked) => create({ rules, mode }).choose(...asked) };
  for (let number = 0; number < 3; number++) {
    const kept = ready.start(number);
    ready.playOut(kept);
    const fresh = ready.start(number);
    playWith(ready, number, fresh, times(fresh.teams.length, forgetful));
    expect(kept).toEqual(fresh);
  }
});
