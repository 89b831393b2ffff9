import { describe, expect, test } from 'vitest';
import { BLACK, RED, WHITE } from '../../../sim/games/slaughterbowl/colours.js';
import { ARM, BODY, BRAIN, DEFENCE, LEG, only, PLAY_STATS } from '../../../sim/games/slaughterbowl/players.js';
import { GM_TURN, position, REGULAR } from './position.js';

const FAILED_TEST = ['remove', 7, 'die', LEG, 1, 1, 2];

describe('a failed test', () => {
  test('may draw a shot at the player who failed', async () => {
    const { day, play, die } = await position();
    play(...FAILED_TEST, 'shoot now', BODY, 4, 4);
    expect([day.points, die(7)]).toEqual([[0, 2], 'W5']);
  });

  test('may be banked, which adds up, goes on top of the floor, and is emptied by the next shot', async () => {
    const { day, play } = await position({ set: ['minimumTotal=17'] });
    play(...FAILED_TEST, 'bank', ...FAILED_TEST, 'bank', ...FAILED_TEST, 'shoot now', LEG, 6, 6, 6);
    expect([day.points, day.roll.against, day.bank]).toEqual([[0, 1], 19, 0]);
  });

  test('may injure the stat used, which cannot then be rolled', async () => {
    const { day, play, optionsAfter } = await position();
    play(...FAILED_TEST, 'injure');
    day.turn = 0;
    expect([optionsAfter('remove', 7, 'die'), day.injuries]).toEqual([[ARM, BRAIN, BODY], 1]);
  });
});

describe("the GM's turn", () => {
  test.each([
    [[6, 6, 4], 0],
    [[6, 6, 3], 1],
    [[3, 3, 3], 1],
    [[3, 3, 2], 2],
  ])('a defence of %j against Black 16 concedes %i', async (faces, points) => {
    const { day, play } = await position(GM_TURN);
    play('shoot', 2, LEG, ...faces, 'end turn');
    expect([day.points, day.round, day.turn]).toEqual([[0, points], 2, 0]);
  });

  test('a defender with no defence stat rolls one die, and may add Yellow dice', async () => {
    const { day, player, play } = await position({ ...GM_TURN, first: { injured: DEFENCE, held: 3 } });
    play('shoot', 0, 2, 6, 5, 5, 'end turn');
    expect([day.points, player.held]).toEqual([[0, 0], 1]);
  });

  test.each([
    [[6, 6, 1], [], 0],
    [[6, 5, 1], [BRAIN], only(BRAIN)],
    [[1, 1, 1], [ARM], only(ARM)],
  ])('Red 13 against %j gives at most one injury, of his choice', async (faces, choice, injured) => {
    const { day, player, play } = await position({ ...GM_TURN, bank: 3 });
    play('try to injure', 0, LEG, ...faces, ...choice, 'end turn');
    expect([player.injured, day.points, day.bank]).toEqual([injured, [0, 0], 3]);
  });

  test('further injuries do nothing to a player with no play stat', async () => {
    const { day, play } = await position({ ...GM_TURN, first: { injured: PLAY_STATS } });
    play('try to injure', 0, 1, 'end turn');
    expect(day.injuries).toBe(0);
  });

  test('a recolouring changes and rolls two non-Yellow dice, open or not, in time for the shot', async () => {
    const { day, play, die, optionsAfter } = await position(GM_TURN);
    expect(optionsAfter('recolour')).toEqual([0, 1, 2, 4, 5, 6, 7, 8, 10, 11, 13, 14, 15]);
    expect(optionsAfter('recolour', 0)).toEqual([WHITE, RED]);
    expect(optionsAfter('recolour', 5, BLACK)).toEqual([0, 1, 2, 4, 6, 7, 8, 10, 11, 13, 14, 15]);
    play('recolour', 5, BLACK, 6, 2, 3, 'shoot', 0, LEG, 6, 6, 5);
    expect([die(5), die(6), day.points]).toEqual(['B2', 'Y3', [0, 1]]);
  });

  test('he attacks once and recolours once, in either order, or not at all', async () => {
    const { day, play, optionsAfter } = await position(GM_TURN);
    expect(optionsAfter('shoot', 0, LEG, 6, 6, 6)).toEqual(['recolour', 'end turn']);
    expect(optionsAfter('recolour', 5, BLACK, 6, 2, 3)).toEqual(['shoot', 'try to injure', 'end turn']);
    play('end turn');
    expect(day.round).toBe(2);
  });

  test('he cannot recolour with one non-Yellow die', async () => {
    const { optionsAfter } = await position({ ...GM_TURN, tray: `B1 Y1 Y1 ${'. '.repeat(13)}` });
    expect(optionsAfter()).toEqual(['shoot', 'try to injure', 'end turn']);
  });
});

describe('morale', () => {
  const set = ['morale=2'];

  test('buys a die before the roll', async () => {
    const { day, player, play, die } = await position({ set });
    play('remove', 7, 'die', ARM, 1, 1, 2, 2);
    expect([die(7), day.morale, player.conditions]).toEqual(['.', 1, 0]);
  });

  test('buys rerolls after it, and the last point brings a condition', async () => {
    const { day, player, play, die, optionsAfter } = await position({ set });
    expect(optionsAfter('remove', 7, 'die', LEG, 0, 1, 1, 2)).toEqual([0, 1, 2]);
    play('remove', 7, 'die', LEG, 0, 1, 1, 2, 2, 1, 1, 3);
    expect([die(7), day.morale, player.conditions, day.moraleSpent]).toEqual(['.', 0, 1, 2]);
  });

  test('a condition costs a die from the next roll on', async () => {
    const { day, play, die } = await position({ set });
    play('remove', 7, 'die', LEG, 2, 1, 1, 1, 1, 1);
    day.turn = 0;
    play('remove', 11, 'die', LEG, 2, 3);
    expect([die(7), die(11)]).toEqual(['.', '.']);
  });

  test('conditions never take the last die', async () => {
    const { play, die } = await position({ first: { conditions: 5 } });
    play('remove', 7, 'die', LEG, 5);
    expect(die(7)).toBe('.');
  });

  test('helps a defence, and can turn one point into two', async () => {
    const defence = await position({ set, ...GM_TURN });
    defence.play('shoot', 0, LEG, 0, 6, 6, 1, 1, 4, 'end turn');
    expect(defence.day.points).toEqual([0, 0]);
    const attack = await position({ set, tray: `Y1 ${'. '.repeat(15)}`, first: { held: 1 } });
    attack.play('score', LEG, 1, 6, 6, 6, 1, 1, 2, 'add nothing');
    expect(attack.day.points).toEqual([2, 0]);
  });
});

describe('talents', () => {
  test('Quick Healer stops the first injury of the game, not of each half', async () => {
    const { day, player, play } = await position({ team: `${REGULAR},talent=quickHealer`, set: ['roundsPerHalf=1'] });
    play(...FAILED_TEST, 'injure');
    expect([player.injured, day.injuries]).toEqual([0, 0]);
    day.turn = 4;
    play('end turn');
    Object.assign(day, { half: 2, round: 1, turn: 0 });
    play(...FAILED_TEST, 'injure');
    expect(player.injured).toBe(only(LEG));
  });

  test.each([
    ['a shot', 0, ['shoot', 0, LEG, 1, 1, 1], 1],
    ['an injury', 0, ['try to injure', 0, LEG, 1, 1, 1, ARM], 1],
    ['a save', 0, ['shoot', 0, LEG, 6, 6, 6], 0],
    ['a shot at full morale', 2, ['shoot', 0, LEG, 0, 1, 1, 1, 0], 2],
  ])('Rally after %s', async (_, morale, script, after) => {
    const { day, play } = await position({ ...GM_TURN, team: `${REGULAR},talent=rally`, set: ['morale=2'], morale });
    play(...script, 'end turn');
    expect(day.morale).toBe(after);
  });
});

describe('the end of a half', () => {
  const noYellow = `B1 R1 ${'. '.repeat(14)}`;

  test('comes at once with the last Yellow die, which may be spent in defence', async () => {
    const { day, play } = await position({ ...GM_TURN, tray: noYellow, first: { held: 1 } });
    play('shoot', 0, LEG, 1, 1, 1, 1, 3);
    expect([day.points, day.round, day.clockedHalves, day.halfTimeLead]).toEqual([[0, 1], 0, 0, -1]);
  });

  test('clears injuries, the bank and held dice, keeps conditions, and refills morale on a fresh tray', async () => {
    const first = { held: 2, injured: only(ARM), conditions: 1 };
    const { day, player, play } = await position({
      ...GM_TURN,
      set: ['morale=2'],
      morale: 0,
      round: 12,
      bank: 2,
      first,
    });
    play('end turn');
    play(...Array(15).fill(1), ...Array(16).fill(3));
    expect(player).toMatchObject({ held: 0, injured: 0, conditions: 1 });
    expect(day).toMatchObject({ half: 2, round: 1, turn: 0, bank: 0, morale: 2, clockedHalves: 1 });
    expect(day.tray).toMatchObject({ counts: [5, 4, 4, 3], totals: [15, 12, 12, 9] });
  });

  test.each([
    [[1, 0], { top: [0] }],
    [[1, 1], { top: [0, 1], drawn: true }],
    [[1, 2], { top: [1] }],
  ])('ends the game the second time: %j', async (points, outcome) => {
    const { play } = await position({ tray: noYellow, half: 2, points, first: { held: 1 } });
    expect(play('score', ARM, 1, 1)).toEqual(outcome);
  });
});
