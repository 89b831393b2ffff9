// What the engine asks of every game. A game's own tests need only be about its rules.
import { describe, expect, test } from 'vitest';
import { printStory } from '../sim/cli/print/replay.js';
import { gameLoop } from '../sim/engine/play.js';
import { SeededTable } from '../sim/engine/seeded-table.js';
import { makePlan } from '../sim/plan/make-plan.js';
import { seatColumn, typeOf, UNFINISHED } from '../sim/results/columns.js';
import { layoutOf } from '../sim/results/tables.js';
import { narrate } from '../sim/runs/replay.js';
import { Solution } from '../sim/solver/solution.js';
import { seatingOf } from '../sim/solver/solvable.js';
import { random } from '../strategies/generic.js';
import { compilePlan } from '../workers/compiled-plan.js';
import { playBatch } from '../workers/play-batch.js';
import { MODES } from './support/modes.js';
import { ScriptedTable } from './support/scripted-table.js';

/** A search plays whole games for each decision, and perfect play solves each matchup, so they get one small test. */
const SLOW = { mcts: 'mcts:2', optimal: 'optimal' };
/** `learned` must be trained first, and has tests of its own. */
const quick = (strategies) => strategies.filter((name) => !(name in SLOW) && name !== 'learned');

const rowOf = ({ columns }, row) =>
  Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[row]]));

function deepFreeze(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** The default plan of a mode, with every quick strategy of each role dealt round its entrants. */
async function mixedPlan({ game, mode, strategies, opponentStrategies }) {
  const plan = await makePlan({ game, mode, seed: 7, games: 60 });
  const entrants = plan.entrants.map((entrant, place) => {
    const choice = quick(entrant.against ? opponentStrategies : strategies);
    return { ...entrant, strategy: choice[place % choice.length] };
  });
  // Frozen, so that a game that writes to its rules or its entrants fails.
  return deepFreeze(JSON.parse(JSON.stringify({ ...plan, entrants })));
}

describe.each(MODES)('$game $mode', (subject) => {
  const { game, mode } = subject;
  // Each replay readies its strategies afresh, which for a campaign can take a second.
  const replays = subject.sample.titles ? 3 : 20;
  const games = subject.sample.titles ? 16 : 60;

  test.each(quick(subject.strategies))(
    '%s plays legally, and its games end within the declared columns',
    async (strategy) => {
      const plan = await makePlan({ game, mode, seed: 3, strategies: [strategy] });
      const { columns } = playBatch(await compilePlan(plan), 0, games);
      expect([...columns[seatColumn('result', 0)]]).not.toContain(UNFINISHED);
      for (const { name, type } of layoutOf(plan)) expect([name, typeOf(columns[name])]).toEqual([name, type]);
    },
  );

  test.each(subject.strategies.filter((name) => name in SLOW))(
    '%s plays legally, and as its replay does',
    async (name) => {
      const plan = await makePlan({ game, mode, seed: 3, strategies: [SLOW[name]] });
      const batch = playBatch(await compilePlan(plan), 0, 2);
      expect([...batch.columns[seatColumn('result', 0)]]).not.toContain(UNFINISHED);
      expect(rowOf((await narrate(plan, 1)).row, 0)).toEqual(rowOf(batch, 1));
    },
  );

  test.each(subject.sample.copy ? [mode] : [])(
    'a copy plays on as the original does, and leaves it alone',
    async () => {
      const plan = await makePlan({ game, mode, seed: 5 });
      const ready = await compilePlan(plan);
      const table = new SeededTable(5, plan.seats, plan.stepLimit);
      const players = new Array(plan.seats).fill(random.create());
      const stepOn = (state, dice) => {
        table.begin(dice, state, players);
        return ready.game.step(state, table);
      };
      for (let number = 0, dice = 0; number < 3; number++) {
        const state = ready.start(number);
        for (let outcome = null; !outcome; dice++) {
          const [before, copy] = [structuredClone(state), ready.game.copy(state)];
          outcome = structuredClone(stepOn(copy, dice));
          expect(state).toEqual(before);
          expect(stepOn(state, dice)).toEqual(outcome);
          expect(state).toEqual(copy);
        }
      }
    },
  );

  test.each(subject.sample.key ? [mode] : [])('its key passes the audit, and its odds add up', async () => {
    const { entrants, seats } = await makePlan({ game, mode });
    const { win, draw, loss } = new Solution(subject.sample, seatingOf(subject.sample, entrants.slice(-seats))).odds([
      null,
      null,
    ]);
    expect(win + draw + loss).toBeCloseTo(1, 7);
  });

  test('a game depends on its number alone, not on the games played before it', async () => {
    const plan = await mixedPlan(subject);
    const forwards = playBatch(await compilePlan(plan), 0, games);
    const other = await compilePlan(plan);
    for (let number = games - 1; number >= 0; number--) {
      expect(rowOf(playBatch(other, number, 1), 0)).toEqual(rowOf(forwards, number));
    }
  });

  test('another seed gives other games', async () => {
    const plan = await mixedPlan(subject);
    const [one, other] = await Promise.all([plan, { ...plan, seed: 8 }].map((each) => compilePlan(each)));
    expect(playBatch(one, 0, games).columns).not.toEqual(playBatch(other, 0, games).columns);
  });

  test('narration changes nothing, and has no holes in it', async () => {
    const plan = await mixedPlan(subject);
    const quiet = playBatch(await compilePlan(plan), 0, replays);
    for (let number = 0; number < replays; number++) {
      const { row, lines } = await narrate(plan, number);
      expect(rowOf(row, 0)).toEqual(rowOf(quiet, number));
      expect(JSON.stringify(lines)).not.toMatch(/undefined|NaN|\[object/);
    }
  });

  test('the dice and choices of a game are all that decide it, and strategies leave the state alone', async () => {
    const plan = await mixedPlan(subject);
    const [ready, fresh] = [await compilePlan(plan), await compilePlan(plan)];
    for (let number = 0; number < 20; number++) {
      const script = [];
      const note = (entry) => script[script.push(entry) - 1];
      const listen = (table) =>
        Object.assign(new ScriptedTable([]), {
          roll: (sides) => note(table.roll(sides)),
          choose: (seat, options) => note(table.choose(seat, options)),
          play: (inner) => table.play(inner, listen),
        });
      const listener = listen(ready.table);
      const state = ready.start(number);
      const outcome = structuredClone(gameLoop(ready.game, listener, plan.stepLimit)(state));

      const again = fresh.start(number);
      const scripted = new ScriptedTable(script);
      expect(gameLoop(fresh.game, scripted, plan.stepLimit)(again)).toEqual(outcome);
      expect(scripted.exhausted).toBe(true);
      expect(again).toEqual(state);
    }
  });

  // Renew with `npm test -- -u`, and read the difference.
  test('a playthrough reads as it did', async () => {
    const plan = await makePlan({ game, mode, seed: 1 });
    await expect(`${printStory(await narrate(plan, 0), plan)}\n`).toMatchFileSnapshot(
      `fixtures/playthroughs/${game}-${mode}.txt`,
    );
  });
});
