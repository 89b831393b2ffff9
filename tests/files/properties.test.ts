// Whatever a parser is fed, it gives a result or an `InputError` that says where the fault is.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../sim/base/errors.js';
import { leaves } from '../../sim/base/key-paths.js';
import { rosterStarter } from '../../sim/catalogue/roster-starter.js';
import { contentsFor, rulesStarter } from '../../sim/catalogue/starters.js';
import { loadGame } from '../../sim/plan/registry.js';
import { resolveRules } from '../../sim/plan/rules.js';
import { csv, here, planOf } from './support.js';

const SEED = 9;

const SIGNS = [
  ...',;\t"\'\n\r=+-.:#&*!|>[]{}%@\\/ \0\ufeff',
  '- ',
  ': ',
  '\n\n',
  '---\n',
  '<<: ',
  '&a ',
  '*a',
  '!!binary ',
  '? ',
  'sep=',
];
const WORDS = [
  ...[
    'name',
    'speed',
    'strategy',
    'members',
    'team',
    'titles',
    'tagTeam',
    'key',
    'value',
    'from',
    'need',
    'pin',
    'game',
  ],
  ...[
    '__proto__',
    'constructor',
    'toString',
    'length',
    'null',
    'true',
    'x',
    'Bludgeon',
    'Gary',
    'TV',
    'mcts:',
    'é',
    '🤼',
  ],
  ...[
    '0',
    '1',
    '4',
    '-1',
    '2-3',
    '9+',
    '1,5',
    '1e999',
    '.nan',
    '99999999999999999999',
    '2-Mar',
    '{}',
    '[]',
    '{toString: 1}',
  ],
];
const piece = fc.oneof(
  fc.constantFrom(...SIGNS),
  fc.constantFrom(...WORDS),
  fc.string({ maxLength: 3, unit: 'binary' }),
);

/** A sound text with a few of its words or signs replaced, added to or cut. */
const mangled = (text) => {
  const parts = text.match(/\w+|\W/g);
  const edit = fc.tuple(fc.nat(parts.length), fc.constantFrom(0, 1, 1, 1, 9), fc.array(piece, { maxLength: 2 }));
  const apply = (sofar, [at, cut, added]) => sofar.toSpliced(at, cut, ...added);
  return fc.array(fc.noBias(edit), { minLength: 1, maxLength: 3 }).map((edits) => edits.reduce(apply, parts).join(''));
};

/** Also checks that the inputs are neither all sound nor all refused. */
async function survives(inputs, runs, parse, blame) {
  const seen = new Set();
  const property = fc.asyncProperty(inputs, async (input) => {
    try {
      await parse(input);
      seen.add('read');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toMatch(blame);
      expect(error.message).not.toMatch(/undefined|\[object |is not a function|Cannot (read|convert)/);
      seen.add('refused');
    }
  });
  await fc.assert(property, { seed: SEED, numRuns: runs });
  expect(seen.size).toBe(2);
}

test('--entrant', () => {
  const specs = ['"Al, Jr",speed=4,strength=0,stamina=0,strategy=steady', 'Crazy Joe+Spd1 Str1 Sta2'].map(mangled);
  const parse = (spec) => planOf({ mode: 'tag', entrants: [spec, 'Bludgeon'] });
  return survives(fc.oneof(...specs), 100, parse, /^--entrant |^cannot read /);
});

test('--set', async () => {
  const game = await loadGame('bakehouse');
  const settings = leaves(resolveRules(game).rules).map(([key, value]) => `${key}=${value}`);
  const texts = fc.constantFrom(...settings, 'quirks.a={baking: {mixing: 1}}', 'tour.shows=[duel]').chain(mangled);
  await survives(texts, 120, (text) => resolveRules(game, { set: [text] }), /^--set /);
});

describe.each(['csv', 'yaml'])('%s', (format) => {
  test('rosters', async () => {
    const text = await contentsFor(`a.${format}`, await rosterStarter({ mode: 'season' }));
    const titles = format === 'csv' ? 'title,holder\nTV,Gnat\n' : 'titles: [{ name: TV, holder: Gnat }]\n';
    const parse = (contents) => planOf({ mode: 'season', roster: here.write(`roster.${format}`, contents) });
    await survives(
      mangled(text.replace(/^"?#.*\n/gm, '') + titles),
      60,
      parse,
      /roster\.(csv|yaml)|^season needs|^cannot read /,
    );
  });

  test.each(['wrestlefest', 'slaughterbowl'])('rules of %s', async (name) => {
    const game = await loadGame(name);
    const text = await contentsFor(`a.${format}`, await rulesStarter({ game: name }));
    const parse = (contents) => resolveRules(game, { rules: [here.write(`rules.${format}`, contents)] });
    await survives(mangled(text), 35, parse, /rules\.(csv|yaml)/);
  });
});

test('any name that is quoted comes through a SPEC and a CSV file as it is', async () => {
  const name = fc
    .array(fc.constantFrom(...',;"\'=+.:|/ aé力1'), { maxLength: 8 })
    .map((signs) => `A${signs.join('')}z`);
  const property = fc.asyncProperty(name, async (written) => {
    const roster = here.write(
      'name.csv',
      csv([
        ['speed', 'name', 'strength', 'stamina'],
        ['4', written, '0', '0'],
      ]),
    );
    const spec = `"${written.replaceAll('"', '""')}!",speed=4,strength=0,stamina=0`;
    const { entrants } = await planOf({ roster, entrants: [spec] });
    expect(entrants.map(({ label }) => label)).toEqual([written, `${written}!`]);
  });
  await fc.assert(property, { seed: SEED, numRuns: 25 });
});
