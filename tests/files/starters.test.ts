import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { rosterStarter } from '../../sim/catalogue/roster-starter.js';
import { contentsFor, rulesStarter } from '../../sim/catalogue/starters.js';
import { GAME_NAMES } from '../../sim/plan/registry.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { MODES } from '../support/modes.js';
import { here, planOf, refusalOf } from './support.js';

const FORMATS = ['csv', 'tsv', 'xlsx', 'yaml', 'json'];
const PLAY = { start: () => ({}), step: () => ({ top: [0] }) };

const ODD_RULES = {
  odds: 1.125,
  motto: '=1+1, "so"',
  nothing: null,
  none: [],
  words: ['a, b', '2-3'],
  towns: { 'St. Ives': 1 },
  grid: [[1, 2], [3]],
  weather: { 1: { sky: '-x', wet: true }, 2: { sky: "'@", wet: false }, 3: { sky: '', wet: false } },
  bands: [
    { from: -5, pay: 0.5 },
    { from: -1, pay: 1e21 },
  ],
  stock: [
    { key: 'a', value: 1, origin: 'east' },
    { key: 'b', value: 2, origin: 'west' },
  ],
};
const ODD_ROSTER = [
  { name: '=Al, "1"', might: 1, hat: 'top' },
  { name: '007', might: 2 },
];
const odd = holdInThread({
  ...PLAY,
  rules: ODD_RULES,
  builds: { stats: { might: [1, 2] }, traits: { hat: ['cap', 'top'] }, roster: ODD_ROSTER },
});

const written = async (name, starter) => here.write(name, await contentsFor(name, starter));

const CHANGES = {
  wrestlefest: ['attacks.normal.7={name: "@Ōkami; 2-3", down: true}', 'pin=[{from: 0, need: -1}, {from: 1, need: 9}]'],
  slaughterbowl: ['opponents.hamlet={tray: 4, black: 1, white: 1, yellow: 1, red: 1}', 'season.route=[hamlet]'],
  bakehouse: ['quirks.calm={baking: {mixing: 1}}', 'quirks.nervous.baking.mixing=-1', 'tour.shows=[duel]'],
};

test.each([...GAME_NAMES, odd])('the rules of %s read back to the same plan from every format', async (game) => {
  const request = { game, set: CHANGES[game] ?? ['odds=2.375'] };
  const starter = await rulesStarter(request);
  const expected = JSON.stringify(await planOf(request));
  for (const format of FORMATS) {
    const file = await written(`rules.${format}`, starter);
    expect(JSON.stringify(await planOf({ game, rules: [file] })), format).toBe(expected);
  }
});

const ROSTERS = MODES.map(({ game, mode }, place) => {
  const inFull = MODES[place + 1]?.game !== game;
  return [game, mode, inFull ? FORMATS : ['csv']];
});

test.each([...ROSTERS, [odd, undefined, FORMATS]])(
  'the roster of %s %s reads back to the same plan',
  async (game, mode, formats) => {
    const starter = await rosterStarter({ game, mode });
    const expected = JSON.stringify(await planOf({ game, mode, roster: 'builtin' }));
    for (const format of formats) {
      expect(
        JSON.stringify(await planOf({ game, mode, roster: await written(`roster.${format}`, starter) })),
        format,
      ).toBe(expected);
    }
  },
);

test.each([{}, { builds: { stats: { a: [0, 2], b: [0, 2] }, points: 2 } }])(
  'with no roster, %j gives the default field',
  async (parts) => {
    const game = holdInThread({ ...PLAY, ...parts });
    const roster = await written('field.csv', await rosterStarter({ game }));
    expect(await planOf({ game, roster })).toEqual(await planOf({ game }));
  },
);

test("files say whose numbers they hold, and keep ranges and users' text as text", async () => {
  const starter = await rulesStarter({ set: ['attacks.normal.7.name="=A1"'] });
  const lines = (await contentsFor('a.csv', starter)).split('\n');
  expect(lines).toEqual(
    expect.arrayContaining([
      'timeLimit,40,stated',
      '6 to 10,5,ours',
      `7,'=A1,hit,1,no,no,"name changed; the rest stated"`,
    ]),
  );
  expect(await contentsFor('a.yaml', starter)).toContain('- { from: 6, need: 5 } # ours\n');
  expect(await contentsFor('a.csv', await rosterStarter({ mode: 'season' }))).toContain(
    'Kylie,Migraine,3,1,0,,,,ours\n',
  );

  const parts = unzipSync(await contentsFor('a.xlsx', starter));
  const xml = Object.values(parts)
    .map((part) => strFromU8(part))
    .join('');
  expect([...xml.matchAll(/<sheet [^>]*name="(.*?)"/g)].map(([, name]) => name).join(' ')).toBe(
    'settings attacks.normal attacks.ropes attacks.aerial attacks.doubleTeam pin submission',
  );
  for (const text of ['<t>6-10</t>', '<t>=A1</t>', 'formatCode="@"']) expect(xml).toContain(text);
  expect(xml).not.toContain('<f>');
});

test('a value that a format would change is refused', async () => {
  const starter = await rulesStarter({ set: ['attacks.normal.7.name=" Arm\u00a0Bar"'] });
  expect(await refusalOf(contentsFor('a.csv', starter))).toContain('a.csv would not read back');
  expect(await contentsFor('a.json', starter)).toContain('" Arm\\u00a0Bar"');
  expect(await refusalOf(contentsFor('a.txt', starter))).toContain('a.txt: the name must end in one of .csv');
});

test('the commands write files that a run takes, and overwrite nothing unasked', () => {
  here.write('pin.csv', 'mine');
  expect(here.refusal('rules', '--out', 'pin.csv')).toBe('error: pin.csv already exists; add --force to overwrite it');
  expect(here.refusal('new', 'roster', 'pin.csv')).toContain('a file of that name is in the way');
  expect(readFileSync(join(here.folder, 'pin.csv'), 'utf8')).toBe('mine');

  here.text('rules', '--set', 'pin.1.need=9', '--table', 'pin', '--out', 'pin.csv', '--force');
  expect(here.json('new', 'roster', 'my teams/a.xlsx', '--mode', 'tag').next).toBe(
    'sim run --mode tag --roster "my teams/a.xlsx"',
  );
  const report = here.json(
    'run',
    '--roster',
    'my teams/a.xlsx',
    '--rules',
    'pin.csv',
    '--games',
    '30',
    '--workers',
    '1',
  );
  expect(report.entrants[0].label).toBe('Amazing Grace');
  expect(report.ruleChanges).toEqual([{ key: 'pin.1.need', from: 5, to: 9 }]);
});
