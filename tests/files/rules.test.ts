import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadSuite } from '../../sim/check/suite.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { csv, ENCODINGS, FORMS, here, planOf, refusalOf, rulesIn, workbook } from './support.js';

const ROPES = [
  ['roll', 'name', 'result', 'hits', 'down', 'pin'],
  ['2-3', 'Glissé, raté', 'fumble', '2', 'yes', 'no'],
  ['4-11', 'Œil', 'Hit', '1', 'FALSE', ''],
  ['12', 'Slam', 'hit', '4', 'TRUE', 'x'],
];
const cell = (name, result, hits, down, pin) => ({ name, result, hits, down, pin });
const ropes = {
  ...Object.fromEntries([2, 3].map((roll) => [roll, cell('Glissé, raté', 'fumble', 2, true, false)])),
  ...Object.fromEntries([4, 5, 6, 7, 8, 9, 10, 11].map((roll) => [roll, cell('Œil', 'hit', 1, false, false)])),
  12: cell('Slam', 'hit', 4, true, true),
};
const BANDS = [
  { from: 0, need: 3 },
  { from: 6, need: 7 },
  { from: 11, need: 9 },
];
const defaults = await rulesIn('none.yaml', 'game: wrestlefest');
const withRopes = { ...defaults, attacks: { ...defaults.attacks, ropes } };

describe('the same table', () => {
  test.each(Object.entries(FORMS))('in CSV with %s', async (_, save) => {
    expect(await rulesIn('ropes.csv', save(ROPES))).toEqual(withRopes);
  });

  test.each(Object.entries(ENCODINGS))('in YAML, named by a config, with %s', async (_, save) => {
    here.write('é.yaml', save(`game: wrestlefest\nattacks:\n  ropes: ${JSON.stringify(ropes)}\n`));
    const config = here.write('balance.yaml', save('scenarios:\n  one:\n    rules: é.yaml\n'));
    expect((await loadSuite({ config })).scenarios[0].plan.rules).toEqual(withRopes);
  });

  test.each([
    ['its title', 'house.csv', `Off the Ropes (v2)\n${csv(ROPES)}`],
    ['a comment', 'house.csv', `# attacks.ropes\n${csv(ROPES)}`],
    ["its file's name", 'WrestleFest - Ropes.csv', csv(ROPES)],
    ['a column', 'house.csv', csv(ROPES.map((row, place) => [place ? 'Ropes' : 'Attack', ...row]))],
  ])('told by %s', async (_, name, text) => {
    expect(await rulesIn(name, text)).toEqual(withRopes);
  });

  test.each([
    'hits taken,need\n0-5,3\n6-10,7\n11+,9',
    'Hits,Need\n0 – 5,3\n6 to 10,7\n11 or more,9',
    'damage,need\nup to 5,3\n6..10,7\n>10,9',
    `from,need\n'0-5,3\n="6-10",7\n≥11,9`,
    'from,need\n0,3\n6,7\n11,9',
    'need,from,to\n9,11,\n7,6,10\n3,0,5',
  ])('with the bands %j', async (text) => {
    expect(await rulesIn('pin.csv', text)).toEqual({ ...defaults, pin: BANDS });
  });
});

test('tables may be one under another, side by side, or a sheet each', async () => {
  const expected = { ...defaults, pin: BANDS, submission: BANDS.map(({ from }) => ({ from, need: 2 })), timeLimit: 30 };
  const rows = (needs) => [['Hits', 'Need'], ...['0-5', '6-10', '11+'].map((band, place) => [band, needs[place]])];
  const [pin, submission, settings] = [
    rows([3, 7, 9]),
    rows([2, 2, 2]),
    [
      ['Setting', 'Value'],
      ['Time limit', 30],
    ],
  ];
  const stacked = [...settings, ['Pin table'], ...pin, [], ['Submissions'], ['by Gary'], ...submission];
  expect(await rulesIn('all.csv', csv(stacked))).toEqual(expected);
  expect(await rulesIn('all.csv', `Hits,Pin,Submission\n0-5,3,2\n6-10,7,2\n11+,9,2\n\n${csv(settings)}`)).toEqual(
    expected,
  );
  const sheets = {
    'Read me': [['Hello']],
    Pin: pin,
    Submission: submission,
    Sheet3: settings,
    Roster: [['name'], ['Al']],
  };
  expect(await rulesIn('all.xlsx', await workbook(sheets))).toEqual(expected);
});

test('settings take lists, flags and places in a table', async () => {
  const text =
    'key;value\ndramaPoints;2, 3, 4, 5\ntour.shows;Duel, Free for all\nwinner bakes;\nbakingExcites;WAHR\ndramaMargins.3;9';
  expect(await rulesIn('a.csv', text, 'bakehouse')).toMatchObject({
    dramaPoints: [2, 3, 4, 5],
    tour: { shows: ['duel', 'freeforall'], scenesEach: 2 },
    winnerBakes: false,
    bakingExcites: true,
    dramaMargins: [1, 2, 5, 9],
  });
});

test('named rows merge, and a misspelt one is not taken for a new one', async () => {
  const table = (name) => `Opponent,Tray,Black,White,Yellow,Red\n${name},4,1,1,1,1`;
  const { opponents } = await rulesIn('opponents.csv', `${table('City')}\nSt. Ives,4,2,2,2,2`, 'slaughterbowl');
  expect(opponents).toMatchObject({ village: { black: 5 }, city: { black: 1 }, 'St. Ives': { black: 2 } });
  expect(await refusalOf(rulesIn('opponents.csv', table('vilage'), 'slaughterbowl'))).toContain(
    'opponents.csv:2: opponents has no row "vilage"; did you mean "village"?',
  );
});

test("a designer's own game has tables too, and decimal commas", async () => {
  const rules = {
    tax: 0.5,
    cards: [
      { cost: 1, odds: 0.5 },
      { cost: 2, odds: 0.1 },
    ],
  };
  const game = holdInThread({ rules, start: () => ({}), step: () => ({ top: [0] }) });
  expect(await rulesIn('own.csv', 'key;value\ntax;0,125\n\nOdds;Cost\n1,5;−3', game)).toEqual({
    tax: 0.125,
    cards: [{ cost: -3, odds: 1.5 }],
  });
});

test("a check gives a table to the scenarios of the table's game", async () => {
  const config = here.write('two.yaml', 'scenarios: { bout: {}, bake: { game: bakehouse } }');
  const { scenarios } = await loadSuite({ config, rules: [here.write('hp.csv', 'key,value\nhp,20')] });
  expect(scenarios.map(({ overridden }) => overridden)).toEqual([[], [{ key: 'hp', from: 30, to: 20 }]]);
});

const ropesWith = (from, to) => csv(ROPES).replace(from, to);
const DATES = ['02-Mar', '3-Feb', '2/3/2024', '2024-02-03', '03. Feb', 'Nov-15'];

test.each([
  ...DATES.map((date) => ['ropes', ropesWith('2-3', date), `:2: roll is a date (${date})`]),
  ['pin', 'hits,need\n0-5,3\n45453,4\n6+,5', ':3: pin has two rows for 45453'],
  ['pin', 'hits,need\n0-5,3\n45453,4', ':3: a row of pin is a date (day number 45453)'],
  ['ropes', ropesWith('4-11', '5-11'), ':3: attacks.ropes has no row for 4'],
  ['ropes', ropesWith('4-11', '3-11'), ':3: attacks.ropes has two rows for 3'],
  ['ropes', ropesWith('4-11', '11-4'), ':3: roll is 11-4, which runs backwards'],
  ['ropes', csv(ROPES.slice(0, 3)), ':3: attacks.ropes has no row for 12'],
  ['ropes', ropesWith('12,', '12-13,'), ':4: unknown rules key "attacks.ropes.13"'],
  ['ropes', ropesWith('12,', '12-99999999999,'), ':4: attacks.ropes has rows for 2 to 12'],
  ['ropes', ropesWith('result', 'reslt'), ':1: unknown column "reslt"; did you mean "result"?'],
  ['ropes', ropesWith('Hit', 'hti'), ':3: attacks.ropes.4.result cannot be "hti"; did you mean "hit"?'],
  ['ropes', ropesWith('FALSE', 'maybe'), ':3: attacks.ropes.4.down must be true or false, not "maybe"'],
  ['ropes', ropesWith('hit,4', 'hit,'), ':4: hits is empty'],
  ['pin', 'hits,need\n0-5,3\n8+,4', ':3: pin has no row for 6 to 7'],
  ['pin', 'hits,need\n0-5,3\n6-10,4', ':3: pin has no row for 11 or more; write the last as 6+'],
  ['pin', 'hits,need\n1-5,3\n6+,4', ':2: pin.0.from must be 0'],
  ['pin', 'from,need\n0,3\n5,4\n5,6', ':4: pin has two rows for 5'],
  ['pin', 'hits,ned\n0+,3', ':1: unknown column "ned"; did you mean "need"?'],
  ['house', 'hits,need\n0+,3', ':1: say which table this is'],
  [
    'house',
    'submision\nhits,need\n0+,3',
    ':2: say which table this is, in a line above the header or in the name of the file or sheet; did you mean "submission"?',
  ],
  ['submission', 'pin\nhits,need\n0+,3', ':2: the title says that this is pin, but the file is named submission'],
  ['house', 'pin\nhits,need\n0+,3\n\npin\nhits,need\n0+,4', ':6: pin is given twice; it is also at house.csv:2'],
  ['house', 'key,value\ntimeLimit,3\nTime limit,4', ':3: timeLimit is given twice; it is also at house.csv:2'],
  ['house', 'key,value\ncage.hitz,3', ':2: unknown rules key "cage.hitz"; did you mean "hits"?'],
  ['house', 'timeLimit,3\nkey,value\ncage.hits,3', ':1: this row is above the header'],
  ['house', 'key,value\nhp,3\ngame,bakehouse', ':3: these rules are for bakehouse, not wrestlefest'],
])('%s.csv of %j is refused', async (name, text, message) => {
  expect(await refusalOf(rulesIn(`${name}.csv`, text))).toContain(`${name}.csv${message}`);
});

describe('a workbook is refused with its sheet and row', () => {
  const asCell = (xml) => (sheet) => sheet.replace(/<c r="E4".*?<\/c>/, xml);
  test.each([
    [ROPES.with(1, ROPES[1].with(0, new Date(Date.UTC(2024, 1, 3)))), undefined, 'row 2: roll is a date (2024-02-03)'],
    [ROPES, asCell('<c r="E4" t="e"><f>Z1</f><v>#REF!</v></c>'), 'row 4: down is a formula that gives #REF!'],
    [ROPES, asCell('<c r="E4"><f>D4&gt;3</f><v/></c>'), 'row 4: down is a formula with no result'],
  ])('%#', async (rows, edit, message) => {
    expect(await refusalOf(rulesIn('a.xlsx', await workbook({ Ropes: rows }, edit)))).toContain(
      `a.xlsx, sheet "Ropes", ${message}`,
    );
  });
});

test("the manual's examples can be read", async () => {
  const manual = readFileSync(new URL('../../docs/files.md', import.meta.url), 'utf8');
  const [roster, rules] = [...manual.matchAll(/```csv\n(.*?)```/gs)].map(([, text], place) =>
    here.write(`${place}.csv`, text),
  );
  expect(await planOf({ mode: 'tag', roster, rules: [rules], entrants: ['Bludgeon'] })).toMatchObject({
    entrants: [{ build: 'Spd0 Str3 Sta1 + Spd2 Str1 Sta1', strategy: 'flyer' }, {}],
    rules: {
      timeLimit: 30,
      pin: [{}, { from: 11, need: 7 }, {}],
      attacks: { ropes: { 9: { down: true, pin: false } } },
    },
  });
});
