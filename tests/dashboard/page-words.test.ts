import { describe, expect, test } from 'vitest';
import { blameOf, inPageWords, reworded } from '../../dashboard/page-words.js';
import { messageOf } from '../../sim/base/errors.js';
import { parseWhole } from '../../sim/base/numbers.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { studyNamed } from '../../sim/studies/list.js';

const refusalOf = (work) =>
  Promise.resolve()
    .then(work)
    .then(() => expect.fail('it was accepted'), messageOf);
const ofStudy =
  (kind, options, request = {}) =>
  async () =>
    (await studyNamed(kind).load()).prepare({ seed: 1, ...request }, options);
const listsIn = (request) => Object.fromEntries(Object.entries(request).filter(([, value]) => Array.isArray(value)));
const ACE = 'Ace,speed=9,strength=0,stamina=0';
const GAP = 'gap: entrants, max: 10%';

describe("the terminal's own refusals find their field, and name no flag", () => {
  test.each([
    [{ entrants: ['Bludgeon', ACE] }, 'entrants', 1, /^speed must be from 0 to 4, not 9$/],
    [{ entrants: ['Bludgeon'], against: [`${'Long '.repeat(30)}${ACE}`] }, 'against', 0, /speed must be from 0 to 4/],
    [{ sides: { entrants: ['Bludgeon', { name: 'Ace', speed: 1 }] } }, 'entrants', 1, /strength is missing/],
    [{ entrants: ['Bludgeon'] }, undefined, undefined, /but has 1; add more/],
    [{ sample: 1000 }, 'sample', undefined, /^there are only \d+ legal builds$/],
    [{ mode: 'royale', seats: 99 }, 'seats', undefined, /^royale is for/],
    [{ set: ['timeLimit=5', 'timeLimit=soon'] }, 'set', 1, /timeLimit/],
    [{ strategies: ['mcts:0'] }, 'strategies', undefined, /playouts must be/],
  ])('%j', async (request, field, line, words) => {
    const blame = blameOf(await refusalOf(() => makePlan(request)), listsIn(request));
    expect(blame).toEqual({ field, line, words: expect.stringMatching(words) });
    expect(blame.words).not.toContain('--');
  });

  test.each([
    ['tune', { vary: [], targets: [GAP] }, 'vary', undefined],
    ['tune', { vary: ['timeLimit=1..5'], targets: [] }, 'targets', undefined],
    ['tune', { vary: ['timeLimit=1..5', 'bruteForce.hits=4..1'], targets: [GAP] }, 'vary', 1],
    ['tune', { vary: ['timeLimit=1..5'], targets: [GAP, 'entrant: "Nobody", min: 5%'] }, 'targets', 1],
    ['sweep', { vary: [] }, 'vary', undefined],
    ['sweep', { vary: ['timeLimit=3'] }, 'vary', 0],
    ['sweep', { vary: ['speed=0..4'] }, 'pay', undefined],
    ['compare', { toSet: ['timeLimit=soon'] }, 'toSet', 0],
    ['best', { only: ['speed=7..9'] }, 'only', 0],
    ['best', { top: 51 }, 'top', undefined],
  ])('%s with %j', async (kind, options, field, line) => {
    const blame = blameOf(await refusalOf(ofStudy(kind, options)), listsIn(options));
    expect(blame).toMatchObject({ field, line });
    expect(blame.words).not.toMatch(/--|KEY=/);
  });
});

test('a number with no upper limit is not given one', async () => {
  const seed = (text) => refusalOf(() => parseWhole('seed', text, 0, Number.MAX_SAFE_INTEGER));
  expect(blameOf(await seed('x'))).toEqual({
    field: 'seed',
    line: undefined,
    words: 'Seed must be a whole number from 0 up, not "x"',
  });
  expect(await seed('1e30')).toContain('from 0 to 9,007,199,254,740,991');
});

test("advice becomes a page's, and the designer's own text stays", () => {
  expect(inPageWords('More --effort may help. --json has the rest.')).toBe('More “Effort” may help.');
  const rules = { note: 'raise --step-limit' };
  const answer = { warnings: [rules.note], label: '--games', rules };
  expect(reworded(answer)).toEqual({ ...answer, warnings: ['raise the step limit'] });
});
