// How choices read in a replay: in full, and as one seat saw them.
import { expect, test } from 'vitest';
import { NarratingTable } from '../../sim/engine/narrating-table.js';
import { SeatStory } from '../../sim/engine/seat-story.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { narrate } from '../../sim/runs/replay.js';

/** Takes the last option, and notes what it was asked. */
function lastPicker(questions: unknown[] = []) {
  const pick = (options, question) => {
    questions.push(question);
    return options.at(-1);
  };
  return {
    choose: (_seat, options, question) => pick(options, question),
    chooseTogether: (options, question) => options.map((own) => pick(own, question)),
  };
}

function tablesFor(behind, optionName?) {
  const [game, state] = [{ optionName, view: () => ({}) }, { limit: 2 }];
  return [new NarratingTable(behind, ['Rosa'], game, state), new SeatStory(behind, game, state, 0, 'Rosa')];
}

const SPARKS = [{ name: 'Spark' }, { name: 'Spark' }, { name: 'Frost' }];
const bySize = (option, { state }) => (option > state.limit ? 'high' : 'low');

test.each([
  { options: [1, 3], question: 'bid', says: 'Asked to bid, Rosa chooses 3', outOf: '1, 3' },
  { options: [1, 3], question: 'How many?', says: 'Asked "How many?", Rosa chooses 3', outOf: '1, 3' },
  { options: SPARKS, question: 'buy', says: 'Asked to buy, Rosa chooses Frost', outOf: 'Spark, Spark, Frost' },
  { options: [1, 3], optionName: bySize, says: 'Rosa chooses high', outOf: 'low, high' },
  { options: [1, 3, 4], optionName: bySize, says: 'Rosa chooses high (4)', outOf: 'low, high (3), high (4)' },
  { options: ['pass', 'bid'], question: 'bid', says: 'Rosa chooses bid', outOf: 'pass, bid' },
  {
    options: [0, 3],
    question: 'bid',
    optionName: (option) => (option === 0 ? undefined : 'bid high'),
    says: 'Rosa chooses bid high',
    outOf: '0, bid high',
  },
  {
    options: [1, 3],
    question: 'bid',
    optionName: (option, { question }) => `for${question} ${option}`,
    says: 'Asked to bid, Rosa chooses forbid 3',
    outOf: 'forbid 1, forbid 3',
  },
])('$says, out of $outOf', ({ options, question, optionName, says, outOf }) => {
  const questions: unknown[] = [];
  const [full, own] = tablesFor(lastPicker(questions), optionName).map((table) => {
    table.choose(0, options, question);
    table.chooseTogether([options], question);
    return table.lines.slice(-2).map(({ text }) => text);
  });
  expect(full).toEqual(Array(2).fill(`${says}.`));
  expect(own).toEqual(Array(2).fill(`${says}, out of ${outOf}.`));
  expect(questions).toEqual(Array(4).fill(question));
});

test('with no question and no names, options are shown as they are', () => {
  const texts = tablesFor(lastPicker(), () => undefined).map((table) => {
    table.choose(0, [3, { name: 'Frost' }]);
    return table.lines.at(-1).text;
  });
  expect(texts).toEqual([
    'Rosa chooses {"name":"Frost"}.',
    'Rosa chooses {"name":"Frost"}, out of 3, {"name":"Frost"}.',
  ]);
});

test("a replay names options by the state of the game that asks, a campaign's or its inner one", async () => {
  const gameOf = (prize, then) => ({
    start: () => ({ prize }),
    optionName: (_option, { state }) => `the ${state.prize}`,
    step(_state, table) {
      table.choose(0, [1], 'claim');
      return then(table);
    },
  });
  const heat = gameOf('medal', () => ({ top: [0] }));
  const cup = gameOf('cup', (table) => table.play({ mode: 'heat', game: heat, state: heat.start(), players: [1, 0] }));
  const { seats, lines, innerGames } = await narrate(await makePlan({ game: holdInThread(cup), seed: 1 }), 0);
  expect([...lines, ...innerGames[0].lines].map(({ text }) => text)).toEqual([
    `Asked to claim, ${seats[0].name} chooses the cup.`,
    `Asked to claim, ${seats[1].name} chooses the medal.`,
  ]);
});
