import { describe, expect, test } from 'vitest';
import { easyBake, FINESSE, knockOut, PLAIN, SMARTS, STAMINA, STRENGTH, stage, times, withTraits } from './support.js';

const ATTACK = ['attack', 'bake'];
const STOP = ['stop', 'stop'];
const ONE_EXCHANGE = ['exchangesPerRound=1'];
const interruptions = (teams) => teams.map((team) => team.interruptions);

describe('one against one', () => {
  test('damage is the gap, a tie does nothing, and three exchanges end the fight', async () => {
    const { teams, bakers, play } = await stage();
    play(ATTACK, ['damage', 6, 2], 'fightOn', ['damage', 3, 3], 'stop', 'fightOn', ['damage', 1, 2]);
    expect(bakers.map(({ hp }) => hp)).toEqual([29, 26]);
    expect(teams.map(({ exchangesWon }) => exchangesWon)).toEqual([1, 1]);
    expect(interruptions(teams)).toEqual([1, 1]);
  });

  test('the winner takes the initiative, and a tie leaves it', async () => {
    const { show, teams, play } = await stage();
    play(ATTACK, ['damage', 1, 2], 'fightOn', ['drama', 4, 4], 'fightOn', ['drama', 1, 3], easyBake());
    expect([teams[0].stagePoints[0], teams[1].stagePoints[0], show.audience]).toEqual([0, 2 + 17, 10]);
  });

  test('of two attackers a die picks who starts, and neither bakes', async () => {
    const { teams, play } = await stage();
    play('attack', 'attack', 2, ['drama', 1, 2], STOP);
    expect(teams.map(({ stagePoints }) => stagePoints[0])).toEqual([0, 1]);
    expect(interruptions(teams)).toEqual([1, 1]);
  });

  test.each([
    [true, easyBake(), [1, 0]],
    [false, [], [1, 1]],
  ])('winnerBakes: %s', async (on, bake, expected) => {
    const { teams, play } = await stage({ set: [`winnerBakes=${on}`] });
    play(ATTACK, ['damage', 1, 2], STOP, bake);
    expect(interruptions(teams)).toEqual(expected);
  });

  test.each([
    [8, 4, 10, [], {}],
    [0, 0, 5, [], {}],
    [-1, -1, 0, easyBake(), { hp: 30 }],
    [-2, -2, 0, easyBake(), { hp: 28 }],
    [-4, -2, 0, easyBake(), { hp: 28 }],
    [-5, -3, 0, easyBake(), { hp: 30, injuries: [] }],
    [-8, -4, 0, [FINESSE, easyBake()], { hp: 30, skills: [-2, 6, 4, 6, 6, 6] }],
  ])(
    'drama with a margin of %i gives %i points, and an audience of %i',
    async (margin, points, audience, rest, him) => {
      const { show, teams, bakers, play } = await stage({ set: ONE_EXCHANGE });
      bakers[0].skills[STRENGTH] += margin;
      play(ATTACK, ['drama', 3, 3], rest);
      expect([teams[0].stagePoints[0], show.audience, bakers[1].hp]).toEqual([points, audience, 30]);
      expect(bakers[0]).toMatchObject(him);
    },
  );

  test('audienceByMargin moves the audience by the margin', async () => {
    const { show, play } = await stage({ set: ['audienceByMargin=true'] });
    play(ATTACK, ['drama', 1, 2], 'fightOn', ['drama', 1, 4], STOP, easyBake());
    expect(show.audience).toBe(5 - 1 + 3);
  });

  test('a margin of -5 bars the signature move for that fight only', async () => {
    const { bakers, play } = await stage({ entrants: [withTraits('none', 'strength')] });
    play(ATTACK, ['drama', 'plain', 1, 6], 'fightOn', ['damage', 2, 1], STOP);
    play(ATTACK, ['damage', 'signature', 1, 1], STOP);
    expect([bakers[0].bp, bakers[1].hp]).toEqual([4, 30 - 1 - 6]);
  });

  test('with a choice of skills, the holder declares first', async () => {
    const { bakers, play } = await stage({ set: ['skillsFor.fighting=[strength, smarts]'] });
    bakers[1].skills[SMARTS] = 10;
    play('bake', 'attack', ['damage', SMARTS, STRENGTH, 1, 1], STOP);
    expect(bakers[0].hp).toBe(26);
  });

  test("the heel's trick wins by 1, and later checks are at -2", async () => {
    const { bakers, play } = await stage({ entrants: [withTraits('heel')] });
    play(ATTACK, ['damage', 'trick', 1, 6], 'fightOn', ['damage', 3, 3], STOP);
    expect(bakers.map(({ hp }) => hp)).toEqual([28, 29]);
  });

  test('rival tricks cancel, and both are spent', async () => {
    const { bakers, play } = await stage({ entrants: times(2, withTraits('heel')) });
    play(ATTACK, ['damage', 'trick', 'trick', 5, 1], STOP);
    expect(bakers).toMatchObject([30, 26].map((hp) => ({ hp, tricksLeft: 0, penalty: 2 })));
  });
});

describe('at 0 HP', () => {
  test.each([
    [2, true],
    [1, false],
  ])('against a whole blow of 7, a Stamina roll of %i leaves him conscious: %s', async (face, conscious) => {
    const { bakers, play } = await stage({ set: ONE_EXCHANGE });
    bakers[0].skills[STRENGTH] = 8;
    bakers[1].hp = 3;
    play(ATTACK, ['damage', 6, 1], face);
    expect(bakers[1]).toMatchObject({ hp: 0, conscious, injuries: [] });
  });

  test("more damage gives the winner's choice of injury, before the check", async () => {
    const { bakers, play } = await stage();
    bakers[1].hp = 0;
    play(ATTACK, ['damage', 6, 1], STAMINA, 1);
    expect(bakers[1]).toMatchObject({ conscious: false, skills: [6, 6, 6, 4, 6, 6] });
  });

  test('a nervous cook is at -2 in a fight, on his Stamina check too', async () => {
    const { show, bakers, play } = await stage({ entrants: [PLAIN, withTraits('nervous')] });
    show.stage = 1;
    bakers[1].hp = 5;
    play(ATTACK, ['damage', 4, 1], 1);
    expect(bakers[1].conscious).toBe(false);
  });

  test("but not on the Stamina check for an oven's explosion", async () => {
    const { show, bakers, play } = await stage({ entrants: [withTraits('nervous')], set: ['mishapDamage=6'] });
    show.stage = 1;
    bakers[0].hp = 1;
    play('bake', 'bake', [SMARTS, 3, 1, 6, 6, 6], 1, easyBake());
    expect(bakers[0]).toMatchObject({ hp: 0, conscious: true });
  });

  test('he cannot act or be attacked, and wakes with 1 HP at the end of the next round', async () => {
    const knockedOut = async () => {
      const staged = await stage();
      Object.assign(staged.bakers[1], { hp: 1, skills: [6, 6, 6, 1, 6, 6] });
      staged.play(ATTACK, ['damage', 6, 1], 1);
      return staged;
    };
    const { teams, bakers, play } = await knockedOut();
    play('bake', easyBake());
    expect(bakers[1]).toMatchObject({ hp: 1, conscious: true });
    expect(interruptions(teams)).toEqual([1, 2]);
    const other = await knockedOut();
    expect(() => other.play('attack')).toThrow('not one of "bake"');
  });
});

// Picks come a position at a time: each seat's verb, then the targets of those with a choice.
describe('teams', () => {
  test('team-mates add their checks, and the winner picks who is hurt', async () => {
    const { teams, bakers, play } = await stage({ mode: 'trios', set: ONE_EXCHANGE });
    const picks = [['attack', 'bake', 3], ['attack', 'attack', 3, 0], times(2, 'bake')];
    play(picks, 1, ['damage', 6, 5, 1, 2], 4, times(2, easyBake()));
    expect(bakers.map(({ hp }) => hp)).toEqual([30, 30, 30, 30, 22, 30]);
    expect(interruptions(teams)).toEqual([1, 1]);
  });

  test('fights that share nobody are separate', async () => {
    const { bakers, play } = await stage({ mode: 'trios', set: ONE_EXCHANGE });
    const picks = [['attack', 'bake', 3], ['attack', 'bake', 4], times(2, 'bake')];
    play(picks, ['damage', 2, 1], ['damage', 4, 1], times(2, easyBake()));
    expect(bakers.map(({ hp }) => hp)).toEqual([30, 30, 30, 29, 27, 30]);
  });

  test('the winning side gives the initiative to its highest check', async () => {
    const { bakers, play } = await stage({ mode: 'trios', set: ['exchangesPerRound=2'] });
    bakers[3].skills[STRENGTH] = 14;
    const picks = [['attack', 'bake', 3], ['attack', 'bake', 3], times(2, 'bake')];
    play(picks, 1, ['damage', 2, 3, 1], 'fightOn', ['drama', 1, 1, 2], times(3, easyBake()));
    expect(bakers.map(({ hp }) => hp)).toEqual([30, 28, 30, 28, 30, 30]);
  });

  const threeWay = [['attack', 'bake', 'attack', 2, 2], times(3, 'bake'), 1];

  test.each([
    ['each loser takes his own gap', [6, 4, 1], [30, 28, 25]],
    ['a shared highest total hurts nobody', [6, 6, 1], [30, 30, 30]],
  ])('among three sides, %s', async (_, faces, hp) => {
    const { teams, play } = await stage({ mode: 'pairs', set: ONE_EXCHANGE });
    play(threeWay, 'damage', faces, times(3, easyBake()));
    expect(teams.map(({ members }) => members[0].hp)).toEqual(hp);
  });

  test('with no winner, an injury goes to the highest skill, and a fallen holder passes the initiative on', async () => {
    const { teams, bakers, play } = await stage({ mode: 'pairs', set: ['exchangesPerRound=2'] });
    Object.assign(bakers[0], { hp: 0, skills: [6, 6, 9, 1, 6, 6] });
    play(threeWay, ['drama', 1, 3, 3], 1, 'fightOn', ['drama', 1, 2], times(3, easyBake()));
    expect(bakers[0]).toMatchObject({ conscious: false, injuries: [FINESSE] });
    expect(teams.map(({ stagePoints }) => stagePoints[0] - 17)).toEqual([-2, -1, 0]);
  });

  test.each([
    [30, 3 + 9],
    [10, 10],
  ])('with a maximum of %i HP, a revival on the best skill gives %i, and no interruption', async (most, hp) => {
    const { teams, bakers, play } = await stage({ mode: 'trios', set: [`hp=${most}`] });
    knockOut(bakers[1]);
    bakers[0].skills[FINESSE] = 9;
    play(['revive', 'bake'], 'bake', times(2, 'bake'), 3, times(4, easyBake()));
    expect([bakers[0].bp, bakers[1].hp, teams[0].stagePoints[0], teams[0].interruptions]).toEqual([4, hp, 17, 0]);
  });

  test('a second reviver keeps his BP, and one with none cannot try', async () => {
    const { bakers, play } = await stage({ mode: 'trios' });
    knockOut(bakers[1]);
    play(['revive', 'bake'], 'bake', ['revive', 'bake'], 3, times(3, easyBake()));
    expect([bakers[0].bp, bakers[2].bp]).toEqual([4, 5]);
    knockOut(bakers[1]);
    bakers[0].bp = 0;
    expect(() => play('revive')).toThrow('not one of "bake", "attack"');
  });

  test.each([
    ['wins still revives', [6, 2, 3, ...times(3, easyBake())], 9],
    ['loses does not', [1, 2, ...times(3, easyBake())], 1],
  ])('a reviver who is attacked and %s', async (_, script, hp) => {
    const { bakers, play } = await stage({ mode: 'trios', set: ONE_EXCHANGE });
    knockOut(bakers[1]);
    play(['revive', 'attack', 0], 'bake', times(2, 'bake'), 'damage', script);
    expect(bakers[1].hp).toBe(hp);
  });

  test('a reviver who spends his last BP in a fight revives nobody', async () => {
    const entrants = [withTraits('none', 'strength')];
    const { bakers, play } = await stage({ mode: 'trios', entrants, set: [...ONE_EXCHANGE, 'bakingPoints=1'] });
    knockOut(bakers[1]);
    play(['revive', 'attack', 0], 'bake', times(2, 'bake'), ['damage', 'signature', 1, 1], times(3, easyBake()));
    expect([bakers[0].bp, bakers[1].hp]).toEqual([0, 1]);
  });
});
