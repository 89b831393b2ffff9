import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/errors.js';
import { loadSuite, shareOut } from '../../sim/check/suite.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { workspace } from '../support/cli.js';

const { write } = workspace();

/** The lines given start at line 4. */
const load = (lines, request = {}) => {
  const text = ['scenarios:', '  duel:', '    game: wrestlefest', ...lines.map((line) => `    ${line}`)].join('\n');
  return loadSuite({ config: write('ci/balance.yaml', text), ...request });
};
const targets = (...lines) => ['targets:', ...lines.map((line) => `  - { ${line} }`), 'roster: builtin'];

async function refusal(loading) {
  const error = await loading.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

describe('a config is refused, with its line', () => {
  test.each([
    [['targest: []'], /:4: unknown key "targest"; did you mean "targets"/],
    [['drift:', '  - { entrant: every, tolerence: 1% }'], /:5: unknown key .* did you mean "tolerance"/],
    [['drift:', '  - { entrant: every, tolerance: 1 }'], /:5: tolerance is for a rate.* % sign/],
    [['drift:', '  - { entrant: every, tolerance: 0% }'], /:5: tolerance must be more than 0/],
    [['drift:', '  - { measure: attacks }'], /:5: attacks is a mean, so it needs a tolerance/],
    [['drift: []'], /:2: duel has no drift and no targets/],
    [['mode: singels'], /:4: unknown WrestleFest mode .* "singles"/],
    [['entrants: [Bludgeon, Crazy Jo]'], /:4: entrant Crazy Jo.* did you mean "Crazy Joe"/],
    [['set: { bruteForce.hit: 2 }'], /:4: .*unknown rules key "bruteForce.hit"/],
    [['games: lots'], /:4: games must be a whole number/],
    [targets('entrant: Bludgen, min: 1%'), /:5: unknown entrant .* "Bludgeon"/],
    [targets('measure: atacks, min: 1'), /:5: unknown measure .* "attacks"/],
    [targets('measure: attacks, min: 10%'), /:5: min is for a mean/],
    [targets('measure: draws, max: 110%'), /:5: max cannot be over 100%/],
    [targets('measure: draws'), /:5: a target needs min, max, nearEven or beats/],
    [targets('min: 1%'), /:5: name an entrant/],
    [targets('entrant: Bludgeon, beats: Crazy Joe, min: 60%'), /:5: beats .* takes no/],
    [targets('entrant: Bludgeon, beats: Bludgeon'), /:5: .* never meet/],
    [[...targets('entrant: Bludgeon, beats: Crazy Joe'), 'against: Demon Knight'], /:5: .* never meet/],
    [targets('measure: draws, min: 20%, max: 10%'), /:5: min 20% is above max 10%/],
    [targets('entrant: every, max: 60%', 'entrant: Bludgeon, min: 70%'), /:6: this contradicts .*Bludgeon at .*:5/],
    [targets('entrant: Bludgeon, beats: Crazy Joe', 'entrant: Crazy Joe, beats: Bludgeon'), /:6: .*contradict/],
    [targets('entrant: Bludgeon, beats: every', 'entrant: Bludgeon, opponent: Crazy Joe, max: 50%'), /:6: .*contra/],
    [targets('entrant: every, min: 55%'), /:5: .*scores average 50%, and they ask for more/],
    [[...targets('entrant: every, max: 10%'), 'mode: royale'], /:5: .*average 16.7%, and they ask for less/],
    [targets('measure: finish.pin, min: 60%', 'measure: finish.submission, min: 50%'), /:6: .*shares of finish/],
  ])('%j', async (lines, message) => {
    expect(await refusal(load(lines))).toMatch(message);
  });

  test.each([
    ['', /the file must be a map/],
    ['scenarios: {}\n', /:1: there are no scenarios/],
    ['scenarios: { a: {} }\nfalseAlarm: 1%', /:2: unknown key .* "falseAlarms"/],
    ['scenarios: { a: {} }\nfalseAlarms: 50%', /:2: falseAlarms must be/],
    ['scenarios: { a: {} }\nbaseline: top.yaml', /:2: baseline names this file/],
  ])('%j', async (text, message) => {
    expect(await refusal(loadSuite({ config: write('top.yaml', text) }))).toMatch(message);
  });
});

test("by default, each entrant's score may drift by one point", async () => {
  const [{ drift }] = (await load([])).scenarios;
  expect(drift.map(({ tolerance }) => tolerance)).toEqual(Array(15).fill(0.01));
});

test('a later drift line makes an exception to an earlier one', async () => {
  const lines = [
    'entrants: [Bludgeon, Crazy Joe]',
    'drift: [{ entrant: every }, { entrant: Spd0 Str4 Sta0, tolerance: 3% }]',
  ];
  const [{ drift }] = (await load(lines)).scenarios;
  expect(drift.map(({ quantity, tolerance }) => [quantity.name, tolerance])).toEqual([
    ['score of Bludgeon', 0.03],
    ['score of Crazy Joe', 0.01],
  ]);
});

test('paths are relative to the config, and flags are applied after its own rules', async () => {
  write('ci/pair.csv', 'name,speed,strength,stamina\nAce,4,0,0\nOx,0,4,0\n');
  write('ci/short.yaml', 'timeLimit: 30\nbruteForce: { hits: 2 }\n');
  const { config, scenarios } = await load(['roster: pair.csv', 'rules: short.yaml'], { set: ['timeLimit=20'] });
  expect(config.baseline).toMatch(/ci.balance\.baseline\.yaml$/);
  expect(scenarios[0].plan.entrants.map(({ label }) => label)).toEqual(['Ace', 'Ox']);
  expect(scenarios[0].plan.rules).toMatchObject({ timeLimit: 20, bruteForce: { hits: 2 } });
});

test('a sampled field does not depend on the seed', async () => {
  const fieldOf = async (seed) => (await load(['sample: 4'], { seed })).scenarios[0].plan.entrants;
  expect(await fieldOf(1)).toEqual(await fieldOf(2));
});

describe('flags', () => {
  test('--set and --rules go only to the scenarios that have their keys', async () => {
    const plan = await makePlan({ game: 'wrestlefest' });
    const other = { ...plan, rules: { ovens: 2, cage: { bars: 3 } } };
    const ovens = write('ovens.yaml', 'ovens: 3\n');
    expect(await shareOut({ set: ['cage.hits=9', 'cage.bars=1'], rules: [ovens] }, [plan, other])).toEqual([
      { rules: [], set: ['cage.hits=9'] },
      { rules: [ovens], set: ['cage.bars=1'] },
    ]);
  });

  test.each([
    [{ set: ['bruteFarce.hits=2'] }, /no scenario has the rules key "bruteFarce"; did you mean "bruteForce"/],
    [{ set: ['bruteForce.hit=2'] }, /did you mean "hits"/],
    [{ rules: ['worked-exampel'] }, /did you mean "worked-example"/],
    [{ game: 'wrestlefets' }, /no scenario in .* did you mean "wrestlefest"/],
    [{ scenarios: ['dual'] }, /did you mean "duel"/],
  ])('%j is refused', async (request, message) => {
    expect(await refusal(load([], request))).toMatch(message);
  });
});
