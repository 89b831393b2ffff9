import { describe, expect, test } from 'vitest';
import { easyBake, FINESSE, lastRound, PASSION, SMARTS, STAMINA, STRENGTH, stage, withTraits } from './support.js';

const BOTH_BAKE = ['bake', 'bake'];

describe('a bake', () => {
  // Smarts 6 and a 1 make a check of 7, or with a 6 of 12. The mix already holds 20 points.
  test.each([
    ['complexity 0 has no drama', [0, 1], 20 + 17, 30],
    ['a margin of 8', [1, 6, 4], 20 + 27 + 4, 30],
    ['a margin of 7', [1, 6, 5], 20 + 27 + 3, 30],
    ['a margin of 5', [1, 1, 2], 20 + 22 + 3, 30],
    ['a margin of 4', [2, 1, 1, 2], 20 + 27 + 2, 30],
    ['a margin of 2', [1, 1, 5], 20 + 22 + 2, 30],
    ['a margin of 1', [4, 1, 1, 1, 2, 2], 20 + 37 + 1, 30],
    ['a margin of 0 fails', [2, 1, 3, 4], 20, 30],
    ['a margin of -1', [2, 1, 4, 4], 20 - 1, 30],
    ['a margin of -4 does no damage', [2, 1, 5, 6], 20 - 2, 30],
    ['a margin of -5 throws the mix away', [2, 1, 6, 6], -3, 30],
    ['a margin of -7 throws the mix away', [3, 1, 6, 6, 2], -3, 30],
    ['a margin of -8 explodes', [3, 1, 6, 6, 3], -4, 28],
  ])('%s', async (_, script, points, hp) => {
    const { show, teams, bakers, play } = await stage();
    teams[0].stagePoints[0] = 20;
    play(BOTH_BAKE, SMARTS, script, easyBake());
    expect([teams[0].stagePoints[0], bakers[0].hp, show.audience]).toEqual([points, hp, 5]);
  });

  test('a ruined mix keeps a debt, and spares other stages', async () => {
    const { show, teams, play } = await stage();
    show.stage = 1;
    Object.assign(teams[0].stagePoints, [40, -2]);
    play(BOTH_BAKE, SMARTS, 2, 1, 6, 6, easyBake());
    expect(teams[0].stagePoints).toEqual([40, -5, 0]);
  });

  test('an explosion at 0 HP injures his highest skill, and its knock-out interrupts the round', async () => {
    const { teams, bakers, play } = await stage({ set: ['mishapDamage=7'] });
    bakers[0].hp = 0;
    bakers[0].skills[FINESSE] = 9;
    play(BOTH_BAKE, SMARTS, 3, 1, 6, 6, 6, 1, easyBake());
    expect(bakers[0]).toMatchObject({ conscious: false, injuries: [FINESSE], skills: [6, 6, 7, 6, 6, 6] });
    expect(teams[0].interruptions).toBe(1);
  });

  test('a skill serves once a stage, even if it failed, and Strength never', async () => {
    const again = await stage();
    again.play(BOTH_BAKE, SMARTS, 2, 1, 3, 4, easyBake());
    expect(() => again.play(BOTH_BAKE, SMARTS)).toThrow('not one of 2, 3, 4, 5');

    const { teams, play } = await stage();
    for (const skill of [SMARTS, FINESSE, STAMINA, SMARTS]) play(BOTH_BAKE, easyBake(skill), easyBake(skill));
    expect(teams[0].stagePoints).toEqual([51, 17, 0]);
    expect(() => play(BOTH_BAKE, STRENGTH)).toThrow('not one of');
  });

  test.each([
    [[], 5],
    [['bakingExcites=true'], 10],
    [['bakingExcites=true', 'audienceByMargin=true'], 12],
  ])('under %j, a margin of 7 leaves the audience at %i', async (set, audience) => {
    const { show, play } = await stage({ set });
    play(BOTH_BAKE, SMARTS, 1, 6, 5, easyBake());
    expect(show.audience).toBe(audience);
  });
});

describe('quirks and signature moves', () => {
  test.each([
    ['face', [6, 4, 6, 6, 8, 6]],
    ['gluten', [8, 6, 6, 4, 6, 6]],
  ])('%s changes skills', async (quirk, skills) => {
    expect((await stage({ entrants: [withTraits(quirk)] })).bakers[0].skills).toEqual(skills);
  });

  test.each([
    [0, 17],
    [1, 19],
    [2, 17],
  ])('a nervous baker in stage %i scores %i', async (number, points) => {
    const { show, teams, play } = await stage({ entrants: [withTraits('nervous')] });
    show.stage = number;
    play(BOTH_BAKE, easyBake(), easyBake());
    expect(teams[0].stagePoints[number]).toBe(points);
  });

  test("a designer's quirk adds its modifiers", async () => {
    const set = ['quirks.fussy={skills: {smarts: 3}, baking: {mixing: -1}}'];
    const { teams, play } = await stage({ entrants: [withTraits('fussy')], set });
    play(BOTH_BAKE, easyBake(), easyBake());
    expect(teams[0].stagePoints[0]).toBe(19);
  });

  test('a signature move doubles the skill after its quirk, for 1 BP', async () => {
    const { teams, bakers, play } = await stage({ entrants: [withTraits('face', 'smarts')] });
    play(BOTH_BAKE, SMARTS, 'signature', 0, 1, easyBake());
    expect([teams[0].stagePoints[0], bakers[0].bp]).toEqual([10 + 1 + 8, 4]);
  });

  test('with no BP there is no signature move', async () => {
    const { teams, play } = await stage({ set: ['bakingPoints=0'] });
    play(BOTH_BAKE, easyBake(PASSION), easyBake());
    expect(teams[0].stagePoints[0]).toBe(17);
  });

  test.each([
    ['is a rolled 6 at complexity 0', [0], 22],
    ['wins by 1 against any dice', [4, 6, 6, 6, 6], 10 + 25 + 20 + 1],
    ['wins by only 1 against poor dice', [1, 1], 10 + 2 + 5 + 1],
  ])("the heel's trick %s, once, and costs 2 on later checks", async (_, script, points) => {
    const { teams, play } = await stage({ entrants: [withTraits('heel')] });
    play(BOTH_BAKE, SMARTS, 'trick', script, easyBake());
    expect(teams[0].stagePoints[0]).toBe(points);
    play(BOTH_BAKE, easyBake(FINESSE), easyBake(FINESSE));
    expect(teams[0].stagePoints[0]).toBe(points + 15);
  });
});

describe('judging', () => {
  test('each judge counts the mixing, his own stage and every interruption', async () => {
    const { show, teams, play } = await stage();
    lastRound(show);
    Object.assign(teams[0].stagePoints, [100, 30, 3]);
    teams[0].interruptions = 2;
    expect(play(BOTH_BAKE, easyBake(), easyBake())).toEqual({ top: [0], drawn: false });
    expect(teams[0]).toMatchObject({ eyes: 50 + 100 + 30 - 10, killer: 50 + 100 + 20 - 10 });
  });

  test.each([
    [[], 1, { top: [1], drawn: false }],
    [[], 0, { top: [0, 1], drawn: true }],
    [['exchangesBreakTies=false'], 1, { top: [0, 1], drawn: true }],
  ])('level points under %j, with %i more exchanges won', async (set, exchanges, outcome) => {
    const { show, teams, play } = await stage({ set });
    lastRound(show);
    teams[1].exchangesWon = exchanges;
    expect(play(BOTH_BAKE, easyBake(), easyBake())).toEqual(outcome);
  });

  test('the audience falls into bands', async () => {
    const { game, show } = await stage();
    const figures = [-6, -5, -1, 0, 4, 5, 9, 10, 20, 21, 30, 31];
    expect(figures.map((audience) => game.measures.mood.of({ ...show, audience })).join(' ')).toBe(
      'riot leaving leaving restless restless flat flat content content happy happy bonus',
    );
  });
});
