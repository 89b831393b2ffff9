// A built-in strategy whose pick is banned gives its next best, so that `sim worth` does not overstate the pick.
import { describe, expect, test } from 'vitest';
import { pickOne, range } from '../../sim/api/index.js';
import { type Listener, RestrictedPlay } from '../../sim/engine/restricted-play.js';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { BLACK, YELLOW } from '../../sim/games/slaughterbowl/colours.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { definitionOf } from '../../sim/plan/registry.js';
import { Solution } from '../../sim/solver/solution.js';
import { seatingOf } from '../../sim/solver/solvable.js';
import { allrounder } from '../../strategies/bakehouse/allrounder.js';
import { Appraisal } from '../../strategies/bakehouse/appraisal.js';
import { GENERIC_STRATEGIES } from '../../strategies/generic.js';
import { playmaker } from '../../strategies/slaughterbowl/playmaker.js';
import { playableOf } from '../../workers/compiled-plan.js';
import { MODES } from '../support/modes.js';
import { stage } from './bakehouse/support.js';
import { restricted } from './restricted.js';
import { position } from './slaughterbowl/position.js';

const own = (strategies) => strategies.filter((name) => !(name in GENERIC_STRATEGIES));

/** Bans each name that turns up, alone and, with more than one game each, among others. Gives where it insisted. */
async function insistedOn(plan, games: number, spared?: number[]): Promise<string[]> {
  const play = await restricted(plan, spared);
  const names = new Set<string>();
  const insisted = new Set<string>();
  let [number, replacements] = [0, 0];
  const playUnder = (banned: string[]): unknown[] => {
    const listener: Listener = {
      chosen({ options, nameOf }) {
        for (const option of options) names.add(nameOf(option));
      },
      replaced(name, insists) {
        replacements++;
        if (insists) insisted.add(`${name}, without ${banned.join(' or ')}`);
      },
    };
    return range(games).map(() => play(number++, listener, banned));
  };
  const dice = new SeededDice(1, 0, 0);
  playUnder([]);
  // A ban leads to questions that were not met before, and the loop takes in their names too.
  for (const name of names) {
    expect(playUnder([name]), name).not.toContain(undefined);
    if (games > 1) playUnder([name, ...[...names].filter(() => pickOne(dice, [true, false, false]))]);
  }
  expect(replacements).toBeGreaterThan(0);
  return [...insisted];
}

describe.each(MODES)('$game $mode', ({ game, mode, sample, strategies, opponentStrategies }) => {
  const games = sample.titles ? 1 : 2;
  // A campaign is long, and its later strategies differ only in how they play its inner games.
  const tried = own(strategies).slice(0, sample.titles ? 2 : undefined);

  test.each(tried.map((strategy, place) => [strategy, own(opponentStrategies)[place]]))(
    '%s never insists on a banned option',
    async (strategy, opposing) => {
      const plan = await makePlan({ game, mode, seed: 1, strategies: [strategy] });
      const entrants = plan.entrants.map((each) => (each.against ? { ...each, strategy: opposing } : each));
      // If neither side could score, a final would be replayed for ever.
      const spared = sample.titles && opposing ? [1] : [];
      expect(await insistedOn({ ...plan, entrants }, games, spared)).toEqual([]);
    },
  );
});

test('tactician never insists where a knock-down offers a finish at once', async () => {
  expect(await insistedOn(await makePlan({ mode: 'tag', seed: 1, set: ['immediatePin=true'] }), 4)).toEqual([]);
});

test.each(['normal', 'ropes', 'aerial', 'pin', 'submission'])(
  'without %s, tactician scores within half a point of perfect play under that ban',
  async (ban) => {
    const plan = await makePlan({ seed: 1, entrants: ['Demon Knight', 'Crazy Joe'] });
    const { game, strategies } = new RestrictedPlay(playableOf(plan, await definitionOf(plan)));
    const seating = seatingOf({ ...game, seatsAlike: false }, [
      { ...plan.entrants[0], banned: [ban] },
      plan.entrants[1],
    ]);
    const solution = new Solution(game, seating, {
      strategies: strategies.map((each) => new Map([['tactician', each]])),
    });
    const [perfect, tactician] = [null, 'tactician'].map((player) => {
      const { win, draw } = solution.odds([player, 'tactician']);
      return win + draw / 2;
    });
    expect(perfect - tactician).toBeLessThan(0.005);
  },
);

test('allrounder goes down the complexities in the order of their odds', async () => {
  const { show } = await stage();
  const { rules } = await makePlan({ game: 'bakehouse' });
  const baker = allrounder.create({ rules, mode: 'duel' });
  show.asking = 'complexity';
  const ranked: number[] = [];
  for (let left = range(5); left.length > 0; left = left.filter((each) => !ranked.includes(each)))
    ranked.push(baker.choose(show, left, { seat: 0 }));
  const { recipes } = new Appraisal(rules, 'duel').odds.ofBaking(6);
  expect(ranked).toEqual(recipes.toSorted((a, b) => b.mean - a.mean).map(({ complexity }) => complexity));
});

test('playmaker, kept from the Black die, removes the Yellow one and not the first on offer', async () => {
  const { day } = await position({ tray: 'R1 . B6 .  . . . B5  Y2 . . .  . . B4 .', asked: 'die', verb: 'remove' });
  const player = playmaker.create({ rules: (await makePlan({ game: 'slaughterbowl' })).rules });
  expect([day.tray.open, [0, 8]].map((cells) => day.tray.colours[player.choose(day, cells)])).toEqual([BLACK, YELLOW]);
});
