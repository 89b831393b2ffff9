// Every built-in mode says what it asks, and calls its options by a few names that say what kind of thing each is.
import { describe, expect, test } from 'vitest';
import type { Decision } from '../../sim/engine/restricted-play.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { MODES } from '../support/modes.js';
import { knockOut, stage } from './bakehouse/support.js';
import { restricted } from './restricted.js';
import { position } from './slaughterbowl/position.js';

/** For the sides of one role. A campaign has those of its inner games too. */
const MOST_NAMES = { game: 40, campaign: 72 };
/** Words, where the only numbers are amounts. */
const KIND = /^([a-z][a-zA-Z-]*( [a-zA-Z-]+)*|complexity \d|run of [3-6])$/;
/** The same thing, asked in two places. */
const SHARED = /^(pin|submission|field an? .+|(pick|give up) a \w+ die)$/;

describe.each(MODES)('$game $mode', ({ game, mode, sample, definition }) => {
  test('names its questions, and its options by their kinds', async () => {
    const questionsOf = new Map<string, Set<string | undefined>>();
    const byRole = [new Set<string>(), new Set<string>()];
    const chosen = ({ seat, question, options, nameOf }: Decision): void => {
      for (const name of options.map(nameOf)) {
        questionsOf.set(name, (questionsOf.get(name) ?? new Set<string>()).add(question));
        byRole[definition.opponents ? seat : 0].add(name);
      }
    };
    const plan = await makePlan({ game, mode, seed: 1 });
    const play = await restricted({
      ...plan,
      entrants: plan.entrants.map((each) => ({ ...each, strategy: 'random' })),
    });
    for (let number = 0; number < (sample.titles ? 10 : 40); number++) play(number, { chosen });

    const people = plan.entrants.flatMap(({ members }) => members.map(({ name }) => name));
    const names = [...questionsOf.keys()];
    const questions = [...questionsOf.values()].flatMap((each) => [...each]);
    expect(names.length).toBeGreaterThanOrEqual(3);
    expect(names.filter((name) => !KIND.test(name) || people.some((person) => name.includes(person)))).toEqual([]);
    expect(questions.filter((question) => !/^[a-z]+( \w+)?$/.test(question ?? ''))).toEqual([]);
    expect([...questionsOf].filter(([name, asked]) => asked.size > 1 && !SHARED.test(name))).toEqual([]);
    for (const { size } of byRole) expect(size).toBeLessThanOrEqual(MOST_NAMES[sample.titles ? 'campaign' : 'game']);
  });
});

const namesIn = (game, state, options) => options.map((option) => game.optionName(option, { state, seat: 0 }));

test('the leader to attack is the best placed rival who is still standing', async () => {
  const { game, show, teams, bakers } = await stage({ mode: 'freeforall' });
  for (const [seat, points] of [9, 8, 2, 5].entries()) teams[seat].stagePoints[0] = points;
  knockOut(bakers[1]);
  show.asking = 'target';
  expect(namesIn(game, show, [2, 3])).toEqual(['attack a trailing rival', 'attack the leader']);
});

test('a die goes by its colour, and a shift by its direction', async () => {
  const { game, day } = await position({ asked: 'die', cell: 2 });
  expect(namesIn(game, day, [0, 3])).toEqual(['pick a Black die', 'pick a Yellow die']);
  expect(namesIn(game, { ...day, asked: 'face' }, [2, 4])).toEqual(['shift down', 'shift up']);
});
