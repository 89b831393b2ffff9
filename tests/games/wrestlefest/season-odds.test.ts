import { expect, test } from 'vitest';
import { workspace } from '../../support/cli.js';
import { simulate } from '../../support/play.js';

const here = workspace();
const [FAST, STRONG] = ['speed=3,strength=0,stamina=1', 'speed=0,strength=4,stamina=0'];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const varianceOf = (rate, count) => (rate * (1 - rate)) / count;

test("identical stables have equal odds, and each title's odds add up to 1", async () => {
  const { titles } = await simulate({
    mode: 'season',
    entrants: Array(8).fill('Gary'),
    seats: 8,
    games: 2000,
    set: ['season.rounds=4'],
  });
  expect(titles.titles).toHaveLength(8);
  for (const { sides, holders, builds, vacant } of titles.titles) {
    for (const { rate, of } of sides) expect(Math.abs(rate - 1 / 8)).toBeLessThan(4 * Math.sqrt(varianceOf(1 / 8, of)));
    for (const list of [sides, holders, builds]) {
      for (let round = 0; round <= 4; round++)
        expect(sum([...list, vacant].map(({ byRound }) => byRound[round].rate))).toBeCloseTo(1, 12);
    }
  }
});

test.each([
  ['WrestleFest', 'singles'],
  ['Eliminator', 'eliminator'],
  ['Steel Cage', 'cage'],
  ['Tag Team', 'tag'],
  ['Battle Royale', 'royale'],
])('one forced defence of the %s title has the odds of a %s match', async (name, mode) => {
  const games = 10_000;
  const entrants = [
    `Champ,${STRONG},strategy=steady`,
    ...Array(mode === 'royale' ? 2 : 1).fill(`${FAST},strategy=flyer`),
  ];
  const holder = mode === 'tag' ? 'Champ & Champ 2' : 'Champ';
  const roster = here.write('defence.json', JSON.stringify({ titles: [{ name, holder }], entrants }));
  const season = await simulate({ mode: 'season', roster, games, set: ['season.rounds=1'] });
  const match = await simulate({ mode, entrants, games, seed: 2 });

  // The champion keeps his title unless a challenger wins outright.
  const keeps = 1 - sum(match.entrants.slice(1).map(({ wins }) => wins)) / games;
  const { rate } = season.titles.titles[0].sides[0];
  expect(Math.abs(rate - keeps)).toBeLessThan(4 * Math.sqrt(2 * varianceOf(keeps, games)));
});

test('the matchmaker beats the uniform manager with the same stable', async () => {
  const { entrants } = await simulate({
    mode: 'season',
    entrants: ['Selwyn', 'Selwyn'],
    strategies: ['matchmaker', 'uniform'],
    games: 2000,
  });
  const [matchmakers, uniforms] = ['matchmaker', 'uniform'].map((name) =>
    entrants.filter(({ strategy }) => strategy === name),
  );
  expect(Math.min(...matchmakers.map(({ low }) => low))).toBeGreaterThan(Math.max(...uniforms.map(({ high }) => high)));
});

test('a series that can only be drawn leaves its season unfinished', async () => {
  const set = ['timeLimit=0', 'pin=[{from: 0, need: 0}]', 'submission=[{from: 0, need: 0}]'];
  const roster = here.write('draws.yaml', `titles: [Steel Cage, TV]\nentrants: [Gary, Greg]`);
  const { unfinished, titles } = await simulate({
    mode: 'season',
    roster,
    strategies: ['steady'],
    set,
    games: 100,
    stepLimit: 1000,
  });
  expect(unfinished.count).toBeGreaterThan(0);
  expect(titles.campaigns).toBe(100 - unfinished.count);
});
