import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { simulate, solve } from '../../library/index.js';
import { deepCopy, defineMode, shuffle } from '../../sim/api/index.js';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { WIN } from '../../sim/results/columns.js';
import { example, play } from '../plugins/support.js';
import { compiled, simulate as simulateInWorkers } from '../support/play.js';
import { FACES, OPEN_PEEK, PEEK, PEEKS } from './games.js';

async function firstSeatWins(game, strategy, games = 1200) {
  const columns = await play(game, { games, entrants: [`strategy=${strategy}`, `strategy=${strategy}`] });
  return columns.result_0.filter((result) => result === WIN).length / games;
}

/** Three and a half standard errors of 1,200 guesses. */
const NOISE = 0.038;

describe.each(Object.entries(PEEKS))('a secret card of six, %s', (_how, game) => {
  test.each(['peeker', 'random', 'mcts:20'])('%s names it 1 time in 6', async (strategy) => {
    expect(Math.abs((await firstSeatWins(game, strategy)) - 1 / 6)).toBeLessThan(NOISE);
  });
});

test('with no secrets declared, search sees the card, and the results say so', async () => {
  expect(await firstSeatWins(OPEN_PEEK, 'mcts:20', 100)).toBe(1);
  const sight = async (game, strategy) =>
    (await simulate({ game, games: 4, strategies: [strategy] })).description.sight;
  expect(await sight(OPEN_PEEK, 'mcts:5')).toMatch(/^Those who play mcts see the whole state, and every die already/);
  expect(await sight(OPEN_PEEK, 'optimal')).toMatch(/^Those who play optimal see the whole state/);
  expect(await sight(OPEN_PEEK, 'random')).toBeUndefined();
  expect(await sight(PEEK, 'mcts:5')).toBeUndefined();
  expect((await solve({ game: OPEN_PEEK, strategies: ['random'] })).description.sight).toMatch(
    /perfectly see the whole/,
  );
  const onlyHands = { ...PEEKS['drawn from a pile'], piles: { 'hands.*': 'owner' } };
  expect(await sight(onlyHands, 'mcts:5')).toMatch(/count cards, so they know what is in hands\.\*/);
});

test("a playout's picker is given views, and never the real card", async () => {
  const seen = new Set();
  const tryOut = (_view, options, me) => {
    const wins = (guess) =>
      me.playout((_seat, _options, view) => {
        seen.add(JSON.stringify(view));
        return guess;
      }).top[0] === 0;
    return options.find(wins) ?? 1;
  };
  const game = { ...PEEK, strategies: { tryOut: { looksAhead: true, choose: tryOut } } };
  expect(Math.abs((await firstSeatWins(game, 'tryOut')) - 1 / 6)).toBeLessThan(NOISE);
  expect([...seen]).toEqual(['{"hand":null}']);
});

test('search still finds what can be known: the one card that is not on show', async () => {
  const game = {
    ...PEEKS['drawn from a pile'],
    piles: { 'hands.*': 'owner', deck: 'everyone' },
  };
  expect(await firstSeatWins(game, 'mcts:30', 100)).toBe(1);
});

test("a campaign's inner games, and a strategy's trials, keep their own secrets", async () => {
  const inner = { step: PEEK.step, view: PEEK.view };
  const campaign = defineMode({
    strategies: PEEK.strategies,
    create: () => ({
      start: () => ({}),
      step: (_state, table) => table.play({ mode: 'hand', game: inner, state: PEEK.start(), players: [0, 1] }),
    }),
  });
  expect(Math.abs((await firstSeatWins({ modes: { campaign } }, 'peeker')) - 1 / 6)).toBeLessThan(NOISE);

  const won = [];
  const create = ({ trials }) => {
    const tried = trials(inner, Array(2).fill({ choose: PEEK.strategies.peeker }), 1);
    while (won.length < 1200) won.push(tried.play(PEEK.start()).top[0] === 0);
    return { choose: () => 1 };
  };
  await firstSeatWins({ ...PEEK, strategies: { studious: { create } } }, 'studious', 1);
  expect(Math.abs(won.filter(Boolean).length / 1200 - 1 / 6)).toBeLessThan(NOISE);
});

describe('exact odds', () => {
  test.each(['peeker', 'random'])('of %s in the guessing game are 1 in 6', async (strategy) => {
    const { matchups, strategies } = await solve({ game: PEEK, strategies: [strategy] });
    expect(matchups[0].bySeat[0].win).toBeCloseTo(1 / 6, 12);
    expect(strategies).toEqual([]);
  });

  test('are refused for perfect play', async () => {
    await expect(solve({ game: PEEK })).rejects.toThrow(/it has secrets.*give each side one, as with --strategy/);
    await expect(solve({ game: PEEK, strategies: ['optimal'] })).rejects.toThrow(
      /optimal cannot play .*it has secrets/,
    );
    await expect(simulate({ game: PEEK, strategies: ['optimal'] })).rejects.toThrow(/it has secrets/);
  });
});

describe('Kuhn poker', () => {
  const game = example('kuhn-poker.ts');

  test("the equilibrium's value is −1/18 of a chip to the first player", async () => {
    const { matchups } = await solve({ game, strategies: ['equilibrium'], workers: 1 });
    expect(4 * (matchups[0].bySeat[0].score - 0.5)).toBeCloseTo(-1 / 18, 12);
  });

  test('mcts does not beat the equilibrium', async () => {
    const { entrants } = await simulateInWorkers({ game, games: 6000, strategies: ['mcts:30', 'equilibrium'] });
    expect(entrants.find(({ strategy }) => strategy === 'mcts:30').score).toBeLessThan(0.5);
  });
});

describe('High Wind', () => {
  const game = example('high-wind/game.ts');

  test('mcts clearly beats random', async () => {
    const { entrants } = await simulateInWorkers({ game, games: 100, strategies: ['mcts:30', 'random'] });
    expect(entrants.find(({ strategy }) => strategy === 'mcts:30').low).toBeGreaterThan(0.6);
  });

  /** Moves unseen cards about by hand, and not with the game's own `redeal`. */
  function disturb(state, seat, dice) {
    shuffle(dice, state.supply);
    for (const [place, flyer] of state.flyers.entries()) {
      const unseen = shuffle(dice, place === seat ? flyer.deck : [...flyer.deck, ...flyer.hand]);
      if (place !== seat) [flyer.hand, flyer.deck] = [unseen.splice(0, flyer.hand.length), unseen];
    }
  }

  test.each(['thrifty', 'random', 'mcts:8'])(
    '%s chooses alike when only what it cannot see is changed',
    async (name) => {
      const ready = await compiled({ game, seats: 3, strategies: [name] });
      const flown = (number, from, seat) => {
        const state = deepCopy(from);
        ready.start(number);
        ready.table.begin(number, state, ready.seated);
        let picks = [];
        const table = Object.create(ready.table);
        table.chooseTogether = (options) => {
          picks = ready.table.chooseTogether(options);
          return picks;
        };
        ready.game.step(state, table);
        return picks[seat];
      };
      let disturbed = 0;
      const property = fc.property(fc.nat(1e6), fc.integer({ min: 1, max: 10 }), fc.nat(2), (number, steps, seat) => {
        const state = ready.start(number);
        for (let step = 0; step < steps; step++) ready.game.step(state, ready.table);
        const other = deepCopy(state);
        disturb(other, seat, new SeededDice(7, number, 0));
        disturbed += +(JSON.stringify(other.flyers) !== JSON.stringify(state.flyers));
        expect(flown(number, other, seat)).toBe(flown(number, state, seat));
      });
      fc.assert(property, { seed: 1, numRuns: 30 });
      expect(disturbed).toBeGreaterThan(20);
    },
  );
});

test('a choice in the middle of a step is the same, whatever was dealt out of sight in that step', async () => {
  const step = (state, table) => {
    state.hand = table.roll(6);
    state.guess = table.choose(0, FACES);
    return { top: [state.guess === state.hand ? 0 : 1] };
  };
  const ready = await compiled({ game: holdInThread({ ...PEEK, step }), strategies: ['mcts:12'] });
  const guess = (number, dealt) => {
    const state = ready.start(number);
    ready.game.step(state, Object.assign(Object.create(ready.table), { roll: () => dealt }));
    return state.guess;
  };
  const property = fc.property(fc.nat(1e6), (number) => new Set(FACES.map((dealt) => guess(number, dealt))).size === 1);
  fc.assert(property, { seed: 1, numRuns: 30 });
});
