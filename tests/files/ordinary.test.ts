// Files as designers keep them: with other work in them, cells left empty, and saved by any spreadsheet.
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { onNote } from '../../sim/base/notes.js';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { isMisspelt } from '../../sim/base/suggestions.js';
import { contentsFor, rulesStarter } from '../../sim/catalogue/starters.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { here, planOf, refusalOf, rulesIn, workbook } from './support.js';

const CASES = join(PACKAGE_ROOT, 'tests', 'fixtures', 'cases');
const PLAY = { start: () => ({}), step: () => ({ top: [0] }) };
const card = (name, text, cost, points, art) => ({ name, text, cost, points, art });

const duel = holdInThread({ ...PLAY, builds: { stats: { hp: [1, 99], atk: [0, 9] } } });
const deck = holdInThread({
  ...PLAY,
  rules: { cards: [card('Mill', 'Gain', 1, 1, 'm'), card('Keep', 'Block', 3, 2, 'k')] },
});
const market = holdInThread({
  ...PLAY,
  rules: {
    goods: { salt: { cost: 1, worth: 2 }, silk: { cost: 3, worth: 5 } },
    towns: { york: { size: 1 }, bath: { size: 2 } },
  },
});

let notes = [];
beforeEach(() => {
  notes = [];
  onNote((note) => notes.push(note.replaceAll(`${here.folder}/`, '').replaceAll(`${CASES}/`, '')));
});

async function fieldIn(roster, game = undefined) {
  return (await planOf({ game, roster })).entrants.map(({ name, build }) => `${name}: ${build}`);
}
const MOTH_AND_OX = ['Moth: Hp6 Atk1', 'Ox: Hp14 Atk2'];
const CARDS = [
  ['Name', 'HP', 'ATK'],
  ['Moth', 6, 1],
  ['Ox', 14, 2],
];
const PIN = [
  ['Hits', 'Need'],
  ['0-5', 3],
  ['6+', 9],
];
const BANDS = [
  { from: 0, need: 3 },
  { from: 6, need: 9 },
];

describe("a designer's own columns", () => {
  test('are listed once on stderr, however often the file is read, and the JSON stays clean', () => {
    const roster = join(CASES, 'extra-columns.csv');
    const flags = ['--roster', roster, '--vary', 'hp=6,7', '--games', '40', '--workers', '1', '--json'];
    const { status, stdout, stderr } = here.sim('sweep', join(CASES, 'duel.ts'), ...flags);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).kind).toBe('sweep');
    expect(stderr.match(/.*passed over.*/g)).toEqual([`warning: ${roster}: passed over the columns "Art", "Flavour"`]);
  });

  test.each([
    ['Art,Name,HP,ATK,Art,Notes\na,Moth,6,1,b,c\na,Ox,14,2\nspare.png', 'the column "Art"'],
    ['Name,HP,ATK,2024\nMoth,6,1,3\nOx,14,2,4', 'the column "2024"'],
    ['# of copies,Name,HP,ATK,Set\n3,Moth,6,1,A\n2,Ox,14,2,A', 'the column "Set"'],
    ['Name,HP,ATK,Term\nMoth,6,1,a\nOx,14,2,b', 'the column "Term"'],
    [',Name,HP,ATK\n0,Moth,6,1\n1,Ox,14,2', 'the column 1 (no heading)'],
    ['Name,Nme,HP,ATK\nMoth,m,6,1\nOx,o,14,2', 'the column "Nme"'],
    ['Name,HP,ATK,Copies\nMoth,6,1,2\nOx,14,2,2\nTotal,20,3,4', 'the row "Total" and the column "Copies"'],
  ])('in %j are passed over', async (text, passed) => {
    expect(await fieldIn(here.write('a.csv', text), duel)).toEqual(MOTH_AND_OX);
    expect(notes).toEqual([`a.csv: passed over ${passed}`]);
  });

  test('hide neither a misspelling, a missing stat nor a fighter called Total', async () => {
    const refusal = (text) => refusalOf(fieldIn(here.write('a.csv', text), duel));
    expect(await refusal('Art,name,hp,atk,stratgy\n,Ox,1,1,random')).toContain('"stratgy"; did you mean "strategy"?');
    expect(notes).toEqual([]);
    expect(await refusal('name,hp,Art\nOx,1,ox.png')).toContain('a.csv:2: Ox: atk is missing');
    expect(await refusal('name,hp,atk\nOx,1,')).toContain('a.csv:2: Ox: atk is missing');
    expect(await fieldIn(here.write('a.csv', 'name,hp,atk\nA,6,1\nB,14,2\nTotal,20,4'), duel)).toHaveLength(3);
  });

  test('are told from misspellings', () => {
    const slips = ['stratgy strategy', 'trategy strategy', 'nmae name', 'akt atk', 'Costs cost', 'stamna stamina'];
    const words = ['Art atk', 'Game name', 'Table stable', 'Stance stable', 'Cost2 cost', 'MP hp', 'Army arm'];
    words.push('Term team', 'Cast cost', 'Rate race');
    slips.push('taem team', 'Tem team', 'Teams team');
    expect([...slips, ...words].filter((pair) => isMisspelt(...pair.split(' ')))).toEqual(slips);
  });

  test("are not taken for the rows' own column", async () => {
    expect((await rulesIn('pin.csv', 'ID,Damage,Need\n1,0-5,3\n2,6+,9')).pin).toEqual(BANDS);
    expect((await rulesIn('pin.csv', 'ID,Damage,Need\n1,0,3\n2,6,9')).pin).toEqual(BANDS);
    const { goods } = await rulesIn('a.csv', 'Art,Good,Cost\na.png,Salt,9', market);
    expect(goods).toEqual({ salt: { cost: 9, worth: 2 }, silk: { cost: 3, worth: 5 } });
    expect(await refusalOf(rulesIn('a.csv', 'Art,Good,Cost,Worth\na.png,Tea,9,9', market))).toContain(
      'needs a column "name"',
    );
  });
});

describe("a designer's own sheets", () => {
  test('are passed over beside a roster, and FILE#Sheet picks one', async () => {
    expect(await fieldIn(join(CASES, 'extra-sheet.xlsx'), duel)).toEqual(MOTH_AND_OX);
    expect(notes).toEqual(['extra-sheet.xlsx: passed over the sheet "Playtests"']);

    const sheets = {
      Players: [
        ['Name', 'Email'],
        ['Jo', 'j'],
      ],
      Base: CARDS,
      'Set 2.1': CARDS.with(1, ['Bat', 2, 9]),
    };
    const file = here.write('a#1.xlsx', await workbook(sheets));
    expect(await refusalOf(fieldIn(file, duel))).toMatch(/"Set 2.1", row 1: a second roster .* as FILE#Sheet$/);
    expect(await fieldIn(`${file}#set 2.1`, duel)).toEqual(['Bat: Hp2 Atk9', 'Ox: Hp14 Atk2']);
    expect(await refusalOf(fieldIn(`${file}#Bse`, duel))).toBe('a#1.xlsx: unknown sheet "Bse"; did you mean "Base"?');
    expect(await refusalOf(fieldIn('a.csv#Base', duel))).toBe('a.csv#Base: only a workbook has sheets to pick');
  });

  test('are passed over beside rules, even with some of our headings, or past the limits', async () => {
    const sheets = {
      Rules: [['Roll two dice.'], ['Then pin.']],
      Printer: [
        ['Setting', 'Value'],
        ['dpi', 300],
      ],
      Art: [
        ['Name', 'Artist', 'Fee'],
        ['Slam', 'Jo', 5],
      ],
      'Old pin': PIN.with(1, ['0-5', 4]),
      Pin: PIN.map((row, place) => [...row, place ? 0.5 : 'Odds']),
      Log: [[...Array(300).fill(1)]],
    };
    const { ruleChanges, rules } = await planOf({ rules: [here.write('a.xlsx', await workbook(sheets))] });
    expect(rules.pin).toEqual(BANDS);
    expect(ruleChanges.filter(({ key }) => !key.startsWith('pin.'))).toEqual([]);
    expect(notes).toEqual([
      'a.xlsx: passed over the column "Odds" and the sheets "Rules", "Printer", "Art", "Old pin", "Log"',
    ]);
  });

  test('do not include one that is named for a table, nor all of them', async () => {
    const refusal = async (sheets) => refusalOf(rulesIn('a.xlsx', await workbook(sheets)));
    expect(await refusal({ Pin: PIN, Submission: PIN.slice(1) })).toContain('"Submission": there is no header row');
    expect(await refusal({ A: [['x']], B: [['y']] })).toContain('a.xlsx: none of the sheets "A", "B" has a header row');
  });
});

describe('an empty cell', () => {
  const well = card('Well', 'Draw a card', 2, 1, 'well.png');

  test('is empty text, read and written', async () => {
    const request = { game: deck, rules: [join(CASES, 'blank-text.csv')] };
    expect((await planOf(request)).rules.cards).toEqual([well, card('Rat', '', 1, 0, 'rat.png')]);
    const starter = await rulesStarter(request);
    expect(await contentsFor('a.csv', starter)).toContain('\nRat,,1,0,rat.png,');
    expect((await rulesIn('a.xlsx', await contentsFor('a.xlsx', starter), deck)).cards[1].text).toBe('');
    expect(notes).toEqual([]);
  });

  test("is 0 in a table of a designer's own game, with a note, unless its row may be a title", async () => {
    const { rules } = await planOf({ game: deck, rules: [join(CASES, 'blank-number.csv')] });
    expect(rules.cards).toEqual([well, card('Rat', 'Steal a coin', 1, 0, 'rat.png')]);
    expect(notes).toEqual(['an empty number is read as 0: points at blank-number.csv:3']);
    expect(await refusalOf(rulesIn('a.csv', 'name,text,cost,points,art\nCommons,,,,\nRat,,1,1,', deck))).toContain(
      'a.csv:2: this row has only "Commons"',
    );
  });
});

test.each([
  ['unicode-text.txt', ['Ace: Spd3 Str0 Sta1', 'Ox: Spd0 Str4 Sta0']],
  ...['chart-tab.xlsx', 'prefixed-merge.xlsx'].map((file) => [
    file,
    ['A: Spd2 Str2 Sta0', 'B: Spd2 Str1 Sta1', 'C: Spd0 Str4 Sta0'],
  ]),
  ...['libreoffice-roster.ods', 'libreoffice-roster.xls'].map((file) => [
    file,
    ['Zoë Œuf 力士 <&> "x": Spd4 Str0 Sta0', 'B  b: Spd2 Str1 Sta1', 'C: Spd2 Str2 Sta0'],
  ]),
])('%s reads as a clean file would', async (file, field) => {
  expect(await fieldIn(join(CASES, file))).toEqual(field);
});

test('an .ods file has repeated rows, formatted numbers and a formula that gives empty text', async () => {
  const { rules } = await planOf({ game: deck, rules: [join(CASES, 'libreoffice-cards.ods')] });
  expect(rules.cards).toMatchObject([
    ...Array(3).fill(card('Rat', expect.stringMatching(/^a\nb +c$/), 2, 2, 'x')),
    { name: 'Ox', text: '', cost: 0.25, points: 1234.5 },
    card('007', '', -1, 3, '12'),
  ]);
});

test('a .txt file may also be CSV, or YAML', async () => {
  expect(await fieldIn(here.write('a.txt', '"name","hp","atk"\n"Moth",6,1\n"Ox",14,2'), duel)).toEqual(MOTH_AND_OX);
  expect((await rulesIn('a.txt', 'timeLimit: 30\t# short')).timeLimit).toBe(30);
  expect(await refusalOf(rulesIn('a.txt', 'cage:\n\thits: 3'))).toBe(
    'a.txt:2: this line is indented with a tab; use spaces',
  );
});

test('names of games, modes, strategies and picks may be in any letter case, and * is a tick', async () => {
  const yaml = here.write('a.yaml', 'game: WRESTLEFEST\nattacks: { normal: { 7: { result: Miss } } }');
  const sheet = here.write('b.csv', 'key,value\ngame,WRESTLEFEST\nattacks.normal.7.down,*');
  const roster = here.write('c.csv', 'name,strategy\nBludgeon,Flyer\nCrazy Joe,MCTS:5');
  expect(await planOf({ game: 'WRESTLEFEST', mode: 'Singles', rules: [yaml, sheet], roster })).toMatchObject({
    game: 'wrestlefest',
    mode: 'singles',
    rules: { attacks: { normal: { 7: { result: 'miss', down: true } } } },
    entrants: [{ strategy: 'flyer' }, { strategy: 'mcts:5' }],
  });
});

test('thousands are read where their marks can be nothing else', async () => {
  const { goods } = await rulesIn('a.csv', 'name;cost;worth\nsalt;1 200;1,200.5\nsilk;1.200.000;-1.200,25', market);
  expect(goods).toEqual({ salt: { cost: 1200, worth: 1200.5 }, silk: { cost: 1_200_000, worth: -1200.25 } });
  expect(await refusalOf(rulesIn('a.csv', 'name;cost\nsalt;1.200.5', market))).toContain('must be a number');
});

describe("a new name in a table of a designer's own game", () => {
  test('adds a row, which a study can give back', async () => {
    const rules = await rulesIn('a.csv', 'name,cost,worth\nTea,2,4', market);
    expect(rules.goods).toEqual({
      salt: { cost: 1, worth: 2 },
      silk: { cost: 3, worth: 5 },
      Tea: { cost: 2, worth: 4 },
    });
    expect((await planOf({ game: market, rules: [rules] })).rules).toEqual(rules);
    expect((await planOf({ game: market, set: ['goods.Tea={cost: 2, worth: 4}'] })).rules).toEqual(rules);
  });

  test.each([
    ['goods.slat.cost=2', 'unknown rules key "goods.slat"; did you mean "salt"?'],
    ['towns.yrok.size=2', 'unknown rules key "towns.yrok"; did you mean "york"?'],
    ['goods.pepper.cost=2', 'goods.pepper.worth is missing'],
    ['goods.pepper={cost: 2, worth: many}', 'goods.pepper.worth must be a number'],
    ['wares.tea.cost=2', 'unknown rules key "wares"'],
  ])('is refused in --set %s', async (setting, message) => {
    expect(await refusalOf(planOf({ game: market, set: [setting] }))).toContain(message);
  });
});

describe('control characters', () => {
  test('become signs, from every kind of file and in notes', async () => {
    const nameIn = async (request) => (await planOf(request)).rules.attacks.normal[7].name;
    expect(await nameIn({ rules: [join(CASES, 'escape-code.csv')] })).toBe('␛[31mArm Bar');
    expect(await nameIn({ set: ['attacks.normal.7.name="\\e[2J\\a\\x9b"'] })).toBe('␛[2J␇\ufffd');
    const { goods } = await rulesIn('a.json', '{"goods": {"\\u001b[1mTea": {"cost": 1, "worth": 1}}}', market);
    expect(Object.keys(goods)).toContain('␛[1mTea');
    const sheets = { Cards: CARDS.with(0, [...CARDS[0], 'Art_x001B_[2J\nfile']), Log_x0007_: [['x']] };
    await fieldIn(here.write('a.xlsx', await workbook(sheets)), duel);
    expect(notes).toEqual(['a.xlsx: passed over the column "Art␛[2J\\nfile" and the sheet "Log␇"']);
  });

  test('are refused in a flag', () => {
    expect(here.refusal('rules', '--out', '\u001b[2J.csv')).toBe(
      'error: --out cannot hold the control character U+001B',
    );
  });
});
