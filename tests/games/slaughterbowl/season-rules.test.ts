import { describe, expect, test } from 'vitest';
import { position, REGULAR } from './position.js';
import { roadAt } from './road.js';

const [COACH, MEDIC] = [0, 1];
/** The first indulgence tempts, and a 6 is over its rank. */
const RESISTS = [1, 6];
const OTHERS_PRACTISE = ['practise', ...RESISTS, 'practise', ...RESISTS];
const WIN = () => ({ top: [0] });
const LOSS = () => ({ top: [1] });
const DRAW = () => ({ top: [0, 1], drawn: true });
const ranks = ({ indulgences }) => indulgences.map(({ rank }) => rank);

describe('travel', () => {
  test.each([
    [[4, 4], 1, 0],
    [[4, 3], 0, 1],
  ])('%j on Arm against monsters at 7 gives %i bennies and %i conditions', async (faces, bennies, conditions) => {
    const { road, step } = await roadAt('travel');
    step(1, 2, ...faces);
    expect(road.prepared.bennies).toBe(bennies);
    expect(road.players.map((player) => player.conditions)).toEqual([0, 0, conditions]);
  });

  test('conditions take dice away, down to one', async () => {
    const { player, step } = await roadAt('travel', { first: { conditions: 5 } });
    step(2, 0, 6);
    expect(player.conditions).toBe(6);
  });

  test.each([
    ['adds a die a level', [2, 2], [2, 2, 2, 2], 1],
    ['adds none when an indulgence keeps him away', [2, 1], [2, 2], 0],
  ])('the roadie %s', async (_, temptation, faces, bennies) => {
    const { road, crew, step } = await roadAt('travel');
    crew.roadie.level = 2;
    step(...temptation, 1, 0, ...faces);
    expect(road.prepared.bennies).toBe(bennies);
  });
});

describe('town', () => {
  test.each([
    ['scout', [4, 3, 3], { prepared: { bonusDice: 2, drowsiness: 1 } }, { conditions: 0 }],
    ['scout', [3, 3, 3], { prepared: { bonusDice: 0 } }, { conditions: 1 }],
    ['practise', [], { money: 2 }, { growth: 1 }],
    ['fans', [4, 4], { fame: 2, prepared: { morale: 1 } }, { conditions: 0 }],
    ['fans', [4, 3], { fame: 0, prepared: { morale: 0 } }, { conditions: 1 }],
    ['lodging', [2, 2], { prepared: { drowsiness: 0 } }, { conditions: 0 }],
    ['lodging', [2, 1], { prepared: { drowsiness: 1 } }, { conditions: 1 }],
    ['work', [], { money: 3 }, { growth: 0 }],
  ])('%s with %j', async (action, faces, team, own) => {
    const { road, player, step } = await roadAt('town', { first: { smile: 2 } });
    step(action, ...RESISTS, ...faces, ...OTHERS_PRACTISE);
    expect(road).toMatchObject(team);
    expect(player).toMatchObject(own);
  });

  test.each([
    ['scout', 'eyeForTheOpposition', [3, 3, 3, 1], { prepared: { bonusDice: 2 } }],
    ['fans', 'goodWithFans', [4, 4], { fame: 6, prepared: { morale: 1 } }],
  ])('to %s, %s adds a die, and successes add up only to the limit', async (action, talent, faces, team) => {
    const { road, step } = await roadAt('town', { team: `${REGULAR},talent=${talent}` });
    const turn = [action, ...RESISTS, ...faces];
    step(...turn, ...turn, ...turn);
    expect(road).toMatchObject(team);
  });

  test.each([
    [3, { money: 0, actionsLost: 1 }],
    [4, { money: 2, actionsLost: 0 }],
  ])('a gambler of rank 3 who rolls %i on his way to work leaves %j', async (face, team) => {
    const { road, step } = await roadAt('town', { money: 1 });
    step('work', 3, face, ...OTHERS_PRACTISE);
    expect(road).toMatchObject(team);
  });

  test('to recover is to play a scene at once, with a die more for Helping Out', async () => {
    const { player, step } = await roadAt('town', { first: { conditions: 1 } });
    step('recover', ...RESISTS, 'help out', 2, 2, 2, 0, ...OTHERS_PRACTISE);
    expect(player.conditions).toBe(0);
  });

  test.each([
    ['none', 1],
    ['talentScout', 4],
  ])('crew are bought by the level, up to the top: with %s, 13 leaves %i', async (talent, money) => {
    const { road, crew, step } = await roadAt('town', { money: 13, first: { talent } });
    step(COACH, COACH, MEDIC, ...(money === 4 ? ['pass'] : []), 'practise', ...RESISTS, ...OTHERS_PRACTISE);
    expect([road.money, crew.coach.level, crew.medic.level]).toEqual([money, 2, 1]);
    const richer = await roadAt('town', { money: 13 });
    expect(() => richer.step(COACH, COACH, COACH)).toThrow('not');
  });
});

describe('Game Day', () => {
  test('the team takes its preparation and conditions in, and only conditions out', async () => {
    const prepared = { bennies: 1, bonusDice: 2, morale: 1, drowsiness: 1 };
    const { road, days, step } = await roadAt('game', { stop: 1, prepared, first: { conditions: 1 } });
    step((day) => {
      Object.assign(day.players[1], { conditions: 2, injured: 1 });
      return LOSS();
    });
    expect(days[0]).toMatchObject({ bennies: 1, bonusDice: 2, startingMorale: 3, opponent: { name: 'city', tray: 5 } });
    expect(days[0].players).toMatchObject([1, 0, 0].map((conditions) => ({ conditions, drowsiness: 1 })));

    road.phase = 'game';
    step(LOSS);
    expect(days[1]).toMatchObject({ bennies: 0, bonusDice: 0, startingMorale: 2 });
    expect(days[1].players).toMatchObject([1, 2, 0].map((conditions) => ({ conditions, injured: 0, drowsiness: 0 })));
  });

  test.each([
    ['a win', WIN, [2, 5, 1]],
    ['a draw', DRAW, [0, 2, 0]],
    ['a loss', LOSS, [0, 2, 0]],
  ])('fame, money and growth after %s', async (_, outcome, after) => {
    const { road, step } = await roadAt('game');
    step(outcome);
    expect([road.fame, road.money, road.players[2].growth]).toEqual(after);
  });

  test('growth points buy stats for the game, at 3 times the rating, up to the cap', async () => {
    const { player, days, step } = await roadAt('game', { first: { growth: 11 } });
    step('smile', 'arm', LOSS);
    expect([days[0].players[0].stats, player.growth]).toEqual([[3, 3, 3, 2, 2], 2]);
    const capped = await roadAt('game', { first: { growth: 99 } });
    expect(() => capped.step('leg', LOSS)).toThrow('leg');
  });

  test('a bonus die joins the roll, and a bennie rerolls a die for no morale', async () => {
    const { day, die, player, play } = await position({ bonusDice: 2, bennies: 1 });
    play('remove', 11, 'die', 1, 1, 1, 1, 1, 1, 1, 2);
    expect([die(11), day.bonusDice, day.bennies, player.conditions]).toEqual(['.', 1, 0, 0]);
  });

  test('bad sleep costs a die in the first round only', async () => {
    const { day, player, play } = await position({ first: { drowsiness: 1 } });
    play('remove', 11, 'die', 1, 3, 3);
    expect([day.roll.dice, player.drowsiness]).toEqual([2, 1]);
    day.turn = 4;
    play('end turn', 'remove', 7, 'die', 1, 2, 2, 2);
    expect(day.roll.dice).toBe(3);
  });
});

describe('recovery', () => {
  const ailing = () => roadAt('recovery', { first: { conditions: 1 } });

  test('a Screw Up is certain, and raises an indulgence, which is paid for', async () => {
    const { road, player, step } = await ailing();
    step(0, 'screw up', 2);
    expect([player.conditions, ranks(player), road.money]).toEqual([0, [1, 2, 4], 0]);
  });

  test('a Screw Up still works with every rank at the top', async () => {
    const { player, step } = await ailing();
    for (const indulgence of player.indulgences) indulgence.rank = 6;
    step(0, 'screw up');
    expect([player.conditions, ranks(player)]).toEqual([0, [6, 6, 6]]);
  });

  test.each([
    [[3, 3, 2], 0, [1, 2, 2]],
    [[3, 2], 2, [1, 2, 3]],
  ])('Helping Out with %j leaves %i conditions and ranks %j', async (script, conditions, after) => {
    const { player, step } = await ailing();
    step(0, 'help out', ...script);
    expect([player.conditions, ranks(player)]).toEqual([conditions, after]);
  });

  test('Helping Out can improve one of the crew instead', async () => {
    const { player, crew, step } = await ailing();
    crew.medic.level = 1;
    step(0, 'help out', 2, 2, 2, MEDIC);
    expect([player.conditions, ranks(player), crew.medic.level]).toEqual([0, [1, 2, 3], 2]);
  });
});

describe('the final', () => {
  const afterSixStops = (third) =>
    roadAt('recovery', { stop: 5, results: ['won', 'won', third, 'lost', 'lost', 'lost'] });

  test('two wins and a draw do not qualify', async () => {
    expect((await afterSixStops('drawn')).step()).toEqual({ top: [1] });
  });

  test.each([
    ['won', WIN, 0, 7],
    ['lost', LOSS, 1, 0],
  ])('three wins lead to the champions, and a draw is replayed and %s', async (_, outcome, winner, fame) => {
    const { road, days, step } = await afterSixStops('won');
    expect([step(), step(DRAW), step(outcome)]).toEqual([undefined, undefined, { top: [winner] }]);
    expect(days.map(({ opponent }) => opponent.name)).toEqual(['champions', 'champions']);
    expect(road.fame).toBe(fame);
  });
});

test('each player has his own goal, fame by default, which is met at the threshold', async () => {
  const { game, road } = await roadAt('game', { fame: 8, money: 7, first: { goal: 'money' } });
  expect(['goalsMet', 'fameGoalMet', 'moneyGoalMet'].map((key) => game.measures[key].of(road))).toEqual([2, 1, 0]);
});
