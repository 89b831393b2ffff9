import { describe, expect, test } from 'vitest';
import { ARM, BODY, BRAIN, LEG, only, PLAY_STATS } from '../../../sim/games/slaughterbowl/players.js';
import { PENALTIES } from '../../../sim/games/slaughterbowl/turns.js';
import { loadGame } from '../../../sim/plan/registry.js';
import { resolveRules } from '../../../sim/plan/rules.js';
import { playmaker } from '../../../strategies/slaughterbowl/playmaker.js';
import { schemer } from '../../../strategies/slaughterbowl/schemer.js';
import { drill, shooter } from '../../../strategies/slaughterbowl/yardsticks.js';
import { compiled, simulate } from '../../support/play.js';
import { GM_TURN, position } from './position.js';

const game = 'slaughterbowl';
const definition = await loadGame(game);
const STRATEGIES = { playmaker, schemer, drill, shooter };
const create = (name, rules) => STRATEGIES[name].create({ rules, mode: 'gameday' });

/** The choices that two strategies make in one step from a position, with every die showing `face`. */
async function choicesIn(setUp, face, names = ['playmaker', 'schemer']) {
  const { game: gameDay, day } = await position(setUp);
  const { rules } = resolveRules(definition, { set: setUp.set });
  const choices = [];
  gameDay.step(day, {
    roll: () => face,
    choose: (seat, options) => choices[choices.push(create(names[seat], rules).choose(day, options)) - 1],
  });
  return choices;
}

async function winRate(strategy, against, more = {}) {
  const request = { game, games: 2000, entrants: ['Regulars'], strategies: [strategy], against: [against], ...more };
  const [team] = (await simulate(request)).entrants;
  return team.wins / team.games;
}

describe('strength', () => {
  // The rates are from the trial that the opponents were sized by. Playmaker is stronger than its team: see the docs.
  test.each([
    ['village', 0.73],
    ['city', 0.43],
    ['champions', 0.23],
  ])('against %s, playmaker wins at least %f, and more against a simpler GM', async (name, trial) => {
    const wins = await winRate('playmaker', name);
    expect(wins).toBeGreaterThan(trial);
    expect(await winRate('playmaker', `${name},strategy=shooter`)).toBeGreaterThan(wins + 0.02);
    expect(await winRate('playmaker', `${name},strategy=random`)).toBeGreaterThan(wins + 0.02);
  });

  test.each(['drill', 'random'])('%s is far weaker', async (strategy) => {
    expect(await winRate(strategy, 'village')).toBeLessThan(0.1);
  });

  test('as written, a team that strips the tray all but always wins', async () => {
    expect(await winRate('playmaker', 'city', { rules: ['as-written'] })).toBeGreaterThan(0.9);
  });
});

test('a strategy asked any stage cold, on a copy of the state, answers as it does in the flow of a game', async () => {
  const ready = await compiled({ game });
  const { table, plan } = ready;
  const choose = table.choose.bind(table);
  const asked = new Set();
  for (let number = 0; number < 36; number++) {
    const day = ready.start(number);
    table.choose = (seat, options) => {
      const cold = create(['playmaker', 'schemer'][seat], plan.rules).choose(structuredClone(day), options);
      asked.add(day.asked);
      expect(choose(seat, options), day.asked).toBe(cold);
      return cold;
    };
    ready.playOut(day);
  }
  expect([...asked]).toEqual(expect.arrayContaining(['die', 'shape', 'run', 'colour', 'yellowedDie']));
});

test('each finishes legally what someone else began', async () => {
  for (const names of [
    ['playmaker', 'schemer'],
    ['drill', 'shooter'],
  ]) {
    const ready = await compiled({ game, strategies: ['random'], against: ['city,strategy=random'] });
    const strategies = names.map((name) => create(name, ready.plan.rules));
    const atRandom = ready.table.choose.bind(ready.table);
    for (let number = 0; number < 30; number++) {
      const day = ready.start(number);
      ready.table.choose = (seat, options) => {
        const own = strategies[seat].choose(day, options);
        expect(options, day.asked).toContain(own);
        return ready.table.roll(2) === 1 ? own : atRandom(seat, options);
      };
      ready.playOut(day);
    }
  }
});

describe('drill', () => {
  const yardsticks = ['drill', 'shooter'];

  test('rerolls the first open die once it cannot test', async () => {
    expect(await choicesIn({ first: { injured: PLAY_STATS } }, 6, yardsticks)).toEqual(['reroll', 0]);
  });

  test('takes a chosen injury on its lowest stat', async () => {
    const { day } = await position({ asked: 'injury', first: { injured: only(ARM) } });
    expect(create('drill', {}).choose(day, [LEG, BRAIN, BODY])).toBe(BODY);
  });
});

describe('playmaker', () => {
  const rest = '. '.repeat(8);

  test('takes a cheap Black group rather than one die', async () => {
    const choices = await choicesIn({ tray: `B2 B3 B2 . . . . . B4 . B4 . . B4 . Y6` }, 6);
    expect(choices.slice(0, 3)).toEqual(['remove', 0, 'colour group']);
  });

  test('thins White before it spends a Yellow die on a hopeless try', async () => {
    const choices = await choicesIn({ tray: `W6 . W6 . . W6 . Y6 ${rest}`, first: { held: 1 } }, 6);
    expect(choices.slice(0, 2)).toEqual(['remove', 0]);
  });

  test('spends all its morale on the last roll of the game, but keeps the last point at the start', async () => {
    const last = { tray: `. . . . . . . . ${rest}`, set: ['morale=2'], half: 2, first: { held: 1 } };
    expect((await choicesIn(last, 3)).slice(0, 3)).toEqual(['score', LEG, 2]);
    const early = await choicesIn({ ...GM_TURN, set: ['morale=2'], morale: 1 }, 5, ['playmaker', 'shooter']);
    expect(early).toEqual(['shoot', 0, LEG, 0, 0, 'end turn']);
  });
});

describe('schemer', () => {
  const asWritten = ['minimumTotal=0'];
  const penaltyIn = async (setUp) => (await choicesIn(setUp, 1, ['drill', 'schemer'])).at(-1);
  const rest = '. '.repeat(12);

  test('injures when a shot is hopeless', async () => {
    const tray = `Y6 R6 R6 R6 ${rest}`;
    expect(await penaltyIn({ tray, set: asWritten })).toBe('injure');
    expect(await choicesIn({ tray, set: asWritten, ...GM_TURN }, 1)).toContain('try to injure');
  });

  test('injures the one good offence stat of a player with Yellow dice in hand', async () => {
    const failedTest = { asked: 'penalty', team: 'arm=1,leg=3,brain=1,body=3,smile=1', tray: `Y6 . . . ${rest}` };
    for (const [held, penalty] of [
      [0, 'shoot now'],
      [2, 'injure'],
    ]) {
      const { day } = await position({ ...failedTest, first: { held } });
      day.roll.stat = LEG;
      expect(create('schemer', resolveRules(definition).rules).choose(day, PENALTIES)).toBe(penalty);
    }
  });

  test('banks when the next shot gains more from it than this one would bring', async () => {
    const setUp = {
      tray: `Y6 B2 . . ${rest}`,
      set: asWritten,
      team: 'arm=1,leg=2,brain=2,body=2,smile=1,talent=quickHealer',
    };
    expect(await penaltyIn(setUp)).toBe('bank');
  });

  test('recolours before the last shot of a half, when the Yellow die costs him nothing', async () => {
    const choices = await choicesIn({ tray: `B5 B5 R1 R1 Y1 . . . ${'. '.repeat(8)}`, ...GM_TURN, round: 12 }, 6);
    expect(choices.slice(0, 5)).toEqual(['recolour', 2, 0, 3, 'shoot']);
  });
});
