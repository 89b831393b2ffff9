import { describe, expect, test } from 'vitest';
import { ARM, BODY, BRAIN, LEG, OFFENCE, only, PLAY_STATS, SMILE } from '../../../sim/games/slaughterbowl/players.js';
import { position } from './position.js';

describe('open dice', () => {
  test('are those on the edge, until a neighbour is removed', async () => {
    const { day, play, optionsAfter } = await position();
    expect(optionsAfter('shift')).toEqual([0, 1, 2, 3, 4, 7, 8, 11, 12, 13, 14, 15]);
    play('remove', 1, 'die', LEG, 1, 1, 1);
    expect(day.tray.open).toEqual([0, 2, 3, 4, 5, 7, 8, 11, 12, 13, 14, 15]);
  });

  test('an empty cell across a corner opens nothing', async () => {
    const { day, play } = await position();
    play('remove', 0, 'die', LEG, 1, 1, 1);
    expect(day.tray.open).not.toContain(5);
  });
});

describe('actions without a test', () => {
  test('a shift moves a die by 1, within 1 to 6', async () => {
    const { play, die, optionsAfter } = await position({ tray: `B1 W6 Y3 . ${'. '.repeat(12)}` });
    expect(optionsAfter('shift', 2)).toEqual([2, 4]);
    play('shift', 0, 'shift', 1, 'shift', 2, 4);
    expect([0, 1, 2].map(die)).toEqual(['B2', 'W5', 'Y4']);
  });

  test('a reroll of one die', async () => {
    const { day, play, die } = await position();
    play('reroll', 7, 'die', 1);
    expect([die(7), day.tray.totals]).toEqual(['W1', [16, 13, 7, 13]]);
  });

  test('are all that is left to a player with every play stat injured', async () => {
    const { play, die, optionsAfter } = await position({ first: { injured: PLAY_STATS, held: 1 } });
    expect(optionsAfter()).toEqual(['reroll', 'shift']);
    play('reroll', 7, 2);
    expect(die(7)).toBe('W2');
  });

  test('a player with no legal action passes', async () => {
    const { day, play } = await position({ tray: '. '.repeat(16), first: { injured: OFFENCE, held: 1 } });
    day.players[1].held = 1;
    play('score', LEG, 1, 1, 1);
    expect(day.turn).toBe(2);
  });
});

describe('tested actions', () => {
  test('a swap tests the sum, and may move a closed die', async () => {
    const { play, die, optionsAfter } = await position();
    expect(optionsAfter('swap', 1)).toEqual([0, 2, 5]);
    play('swap', 1, 5, LEG, 3, 3, 1, 'bank');
    expect([1, 5].map(die)).toEqual(['B2', 'R6']);
    play('swap', 1, 5, LEG, 3, 3, 2);
    expect([1, 5].map(die)).toEqual(['R6', 'B2']);
  });

  test('only dice with a neighbour can be swapped', async () => {
    const apart = await position({ tray: `B1 . Y3 . ${'. '.repeat(12)}` });
    expect(apart.optionsAfter()).toEqual(['remove', 'reroll', 'shift']);
    const pair = await position({ tray: `B1 . Y3 W2 ${'. '.repeat(12)}` });
    expect(pair.optionsAfter('swap')).toEqual([2, 3]);
  });

  test('a colour group is all the connected dice, closed or not', async () => {
    const { day, play, die } = await position();
    play('remove', 2, 'colour group', LEG, 6, 6, 4, 'bank', 'remove', 2, 'colour group', LEG, 6, 6, 5);
    expect([2, 6, 7, 11].map(die)).toEqual(['.', '.', '.', '.']);
    expect([day.diceRemoved, day.bank]).toEqual([4, 1]);
  });

  test('a number group mixes colours, and its Yellow dice go to the player', async () => {
    const { player, play, die } = await position();
    play('remove', 13, 'number group', ARM, 1, 1);
    expect([die(9), die(13), die(0), player.held]).toEqual(['.', '.', 'B1', 1]);
  });

  test('a group is rerolled only on a passed test', async () => {
    const { play, die } = await position();
    play('reroll', 0, 'colour group', ARM, 2, 3, 'bank', 'reroll', 0, 'colour group', ARM, 3, 3, 4, 5, 6);
    expect([0, 1, 4].map(die)).toEqual(['B4', 'B5', 'B6']);
  });

  test('a run is any path of three or more that counts up through the open die', async () => {
    const { optionsAfter } = await position();
    const runs = optionsAfter('remove', 1, 'run').map((run) => run.join());
    expect(runs.sort()).toEqual(
      ['0,1,2', '0,1,2,3', '0,1,2,3,7', '0,1,2,6', '0,1,2,6,7', '1,2,3', '1,2,3,7', '1,2,6', '1,2,6,7'].sort(),
    );
    expect(optionsAfter('remove', 15)).toEqual(['die', 'number group', 'run']);
    expect(optionsAfter('remove', 14)).toEqual(['die', 'colour group', 'number group']);
  });

  test('a run is removed or rerolled against its sum', async () => {
    const { player, play, die } = await position();
    play('reroll', 0, 'run', [0, 1, 2], ARM, 3, 3, 1, 2, 3);
    play('remove', 0, 'run', [0, 1, 2, 3], LEG, 3, 3, 3, 'bank');
    expect([die(3), player.held]).toEqual(['Y4', 0]);
    play('remove', 0, 'run', [0, 1, 2, 3], LEG, 3, 3, 4);
    expect([0, 1, 2, 3].map(die)).toEqual(['.', '.', '.', '.']);
  });

  test('Smile can be tested, and injured, only under smileOnField', async () => {
    expect((await position()).optionsAfter('remove', 7, 'die')).toEqual([ARM, LEG, BRAIN, BODY]);
    const { player, play } = await position({ set: ['smileOnField=true'] });
    play('remove', 7, 'die', SMILE, 4, 'injure');
    expect(player.injured).toBe(only(SMILE));
  });
});

describe('scoring', () => {
  const tray = `W5 W6 Y1 . ${'. '.repeat(12)}`;

  test.each([
    [[3, 4, 4], 0],
    [[4, 4, 4], 1],
  ])('a roll of %j against White 11 scores %i, and White is rerolled either way', async (faces, points) => {
    const { day, player, play, die } = await position({ tray, first: { held: 1 } });
    play('score', LEG, ...faces, 1, 2, ...(points > 0 ? ['add nothing'] : []));
    expect([day.points, die(0), die(1), player.held, day.turn]).toEqual([[points, 0], 'W1', 'W2', 0, 1]);
  });

  test.each([
    [3, 1],
    [4, 2],
  ])('a further Yellow die is rolled: 18 + %i against 11 scores %i', async (face, points) => {
    const { day, player, play } = await position({ tray, first: { held: 3 } });
    play('score', LEG, 1, 6, 6, 6, face, 1, 1, 'add nothing');
    expect([day.points[0], player.held]).toEqual([points, 1]);
  });

  test('only offence stats score, and the GM may then add a Red die where he likes', async () => {
    const { play, die, optionsAfter } = await position({ tray, first: { held: 1 } });
    expect(optionsAfter('score')).toEqual([ARM, LEG, BRAIN]);
    play('score', ARM, 6, 6, 1, 1, 'add Red', 10, 5);
    expect(die(10)).toBe('R5');
  });

  test('an added die closes its neighbours in again', async () => {
    const { day, play } = await position({
      tray: 'B1 . B1 B1 B1 Y1 B1 B1 B1 B1 B1 B1 B1 B1 B1 B1',
      first: { held: 1 },
    });
    expect(day.tray.open).toContain(5);
    play('score', ARM, 6, 6, 'add White', 3);
    expect(day.tray.open).not.toContain(5);
  });

  test('under firstYellowRolls the first die is rolled too', async () => {
    const { day, play } = await position({ tray, first: { held: 1 }, set: ['firstYellowRolls=true'] });
    play('score', ARM, 4, 4, 4, 1, 1, 'add nothing');
    expect(day.points).toEqual([1, 0]);
  });

  test.each([
    [10, 0],
    [0, 2],
  ])('with no White dice and a minimumTotal of %i, a 10 scores %i', async (floor, points) => {
    const { day, play } = await position({
      tray: `Y1 ${'. '.repeat(15)}`,
      first: { held: 1 },
      set: [`minimumTotal=${floor}`],
    });
    play('score', ARM, 5, 5, ...(points > 0 ? ['add nothing'] : []));
    expect(day.points[0]).toBe(points);
  });
});
