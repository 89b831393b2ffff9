import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readRoster } from '../../sim/plan/roster.js';
import { csv, ENCODINGS, FORMS, here, planOf, refusalOf, workbook } from './support.js';

const entrantsIn = async (name, contents, request = {}) =>
  (await planOf({ ...request, roster: here.write(name, contents) })).entrants;

const ROWS = [
  ['name', 'speed', 'strength', 'stamina', 'strategy'],
  ['Zoë “Œuf”, Jr', '4', '0', '0', ''],
  ['#1 "Bo"', '1', '1', '2', 'ropes'],
];
const EXPECTED = [
  { members: [{ name: 'Zoë “Œuf”, Jr', speed: 4, strength: 0, stamina: 0 }], strategy: 'tactician' },
  { members: [{ name: '#1 "Bo"', speed: 1, strength: 1, stamina: 2 }], strategy: 'ropes' },
];
const AS_DATA = EXPECTED.map(({ members, strategy }) => ({ ...members[0], strategy, notes: 'new' }));
const HEADER = 'name,speed,strength,stamina\n';

describe('the same roster', () => {
  test.each(Object.entries(FORMS))('in CSV with %s', async (_, save) => {
    expect(await entrantsIn('roster.csv', save(ROWS))).toMatchObject(EXPECTED);
  });

  test.each(Object.entries(ENCODINGS))('in YAML and JSON with %s', async (_, save) => {
    const yaml = AS_DATA.map((entry) => `- ${JSON.stringify(entry)}\n`).join('');
    expect(await entrantsIn('roster.yaml', save(yaml))).toMatchObject(EXPECTED);
    expect(await entrantsIn('roster.json', save(JSON.stringify(AS_DATA, null, 2)))).toMatchObject(EXPECTED);
  });

  test('in TSV, under short headings', async () => {
    const rows = [
      ['Wrestler', 'Spd', 'STR (0-4)', 'Sta', 'Strategy', 'Total'],
      ...ROWS.slice(1).map((row) => [...row, '4']),
    ];
    expect(await entrantsIn('roster.TSV', csv(rows, '\t'))).toMatchObject(EXPECTED);
  });

  test('in a workbook, beside notes and rules', async () => {
    const rows = [
      ['Wrestlers'],
      [],
      ...ROWS.map((row) => [null, ...row.map((cell) => (cell === '4' ? 4 : cell || null))]),
    ];
    const sheets = {
      Notes: [['Hello']],
      Sheet1: rows,
      pin: [
        ['from', 'need'],
        [0, 9],
      ],
      '# old': ROWS,
      Empty: [],
    };
    const file = here.write('game.xlsx', await workbook(sheets));
    expect((await planOf({ roster: file })).entrants).toMatchObject(EXPECTED);
  });
});

test('names stay as they are, in any script', async () => {
  const names = ['Иван', '力士', 'مصارع', '🤼', '007', '2-3', 'TRUE', '=1+1'];
  const text = HEADER + names.map((name) => `${name.replace(/^=/, "'=")},4,0,0\n`).join('');
  expect((await entrantsIn('names.csv', text)).map(({ label }) => label)).toEqual(names);
});

test('teams gather their rows, and traits are in any spelling', async () => {
  const text = `Team,Player,Arm,Leg,Brain,Body,Smile,Talent
Reds,Al,1,1,1,1,1,Quick Healer
Solo,,2,2,2,2,2,
reds,Bo,1,1,1,1,2,
Reds,Cy,1,1,1,1,3,RALLY
Bruisers`;
  const [reds, solo, bruisers] = await entrantsIn('teams.csv', text, { game: 'slaughterbowl' });
  expect(reds.members.map(({ name, talent }) => `${name} ${talent}`)).toEqual([
    'Al quickHealer',
    'Bo none',
    'Cy rally',
  ]);
  expect([solo, bruisers]).toMatchObject([
    { label: 'Solo', build: '4× Arm2 Leg2 Brain2 Body2 Smile2' },
    { label: 'Bruisers', build: '4× Arm3 Leg2 Brain2 Body3 Smile1 talent:quickHealer' },
  ]);
});

test("a strategy's file is beside the roster", () => {
  const rosters = [
    here.write('deep/r.csv', 'name,strategy\nAl,./mine.ts:3'),
    here.write('deep/r.yaml', '- Al,strategy=mine.ts:3'),
  ];
  for (const file of rosters) expect(readRoster(file, {}, {})[0].strategy).toBe(join(here.folder, 'deep', 'mine.ts:3'));
});

test.each([
  ['Title\n\nname,sped,strength,stamina\nAl,4,0,0', ':3: unknown column "sped"; did you mean "speed"?'],
  ['nme,sped,strngth,stamna\nAl,4,0,0', ':1: unknown column "nme"; did you mean "name"?'],
  ['name,speed,Spd,strength,stamina\nAl,4,4,0,0', ':1: two columns are headed "Spd"'],
  [`${HEADER}Bludgeon,0,4,`, ':2: Bludgeon: stamina is missing'],
  [`${HEADER.trim()},notes\r\nAl,4,0,0,"a\r\nb"\r\nBo,1.5,1,1`, ':4: Bo: speed must be a whole number, not 1.5'],
  [
    `sep=;\nname;speed;strength;stamina\nAl;1.000;3;0`,
    ':3: speed is 1.000, which can be read two ways; write 1000 or 1',
  ],
  [`${HEADER}Al,02-Mar,0,0`, ':2: speed is a date (02-Mar)'],
  [`${HEADER}#REF!,4,0,0`, ':2: name is a formula that gives #REF!'],
  [`${HEADER}Al,4,0,0\nal,0,4,0`, ':3: the name "al" is used twice'],
  [`${HEADER}Smith, Al,4,0,0`, ':2: "0" is in column 5, which has no heading'],
  [`${HEADER}Al,4,0,0\n"Bo,4,0,0\nCy,4,0,0`, ':3: a double quote is not closed'],
  [`Al,4,0,0\n${HEADER}Bo,4,0,0`, ':1: this row is above the header'],
  [`team,${HEADER}Reds,Al,4,0,0\n,Bo,4,0,0`, ':3: team is empty, which may or may not mean Reds'],
  [`team,${HEADER}Reds,Al,4,0,0\nReds,Bo,4,0,1`, ':3: Bo: the stats add up to 5'],
  [`${HEADER}Al,4,0,0\n\nOld\n${HEADER}Bo,4,0,0`, ':5: a second roster table starts here'],
  ['Al,4,0,0\nBo,4,0,0', ': there is no header row, such as "name, speed, strength, stamina"'],
  [HEADER, ': has no entrants'],
])('%j is refused', async (text, message) => {
  expect(await refusalOf(entrantsIn('bad.csv', text, { mode: 'tag' }))).toContain(`bad.csv${message}`);
});

test('a file of another kind is refused', async () => {
  expect(await refusalOf(entrantsIn('a.numbers', ''))).toBe(
    'a.numbers: .numbers cannot be read; save it as .xlsx or .csv',
  );
  expect(await refusalOf(entrantsIn('a.csv', await workbook({ a: ROWS })))).toBe('cannot read a.csv: it is not text');
  expect(await refusalOf(entrantsIn('a.xlsx', csv(ROWS)))).toContain(
    'a.xlsx: it is damaged, locked with a password or not',
  );
});

describe('stables', () => {
  const names = { Red: ['Al', 'Bo', 'Cy', 'Di', 'Ed'], Blue: ['Flo', 'Gus', 'Hal', 'Ivy', 'Jo'] };
  const stables = (cells) => [
    ['Stable', 'Wrestler', 'Speed', 'Strength', 'Stamina', 'Tag team', 'Titles held'],
    ...Object.entries(names).flatMap(([stable, members]) =>
      members.map((name) => [stable, name, '2', '1', '1', ...(cells[name] ?? [])]),
    ),
  ];
  const TEAMS = { Cy: ['The Reds'], Ed: ['the reds'], Flo: ['no'], Gus: ['x'], Jo: ['TRUE'] };
  const TITLES = [
    ['Title', 'Holder'],
    ['Tag Team', 'The Reds'],
    ['TV', 'Ivy'],
  ];
  const seasonIn = (name, contents) => planOf({ mode: 'season', roster: here.write(name, contents) });
  const member = (name) => ({ name, speed: 2, strength: 1, stamina: 1 });
  const clean = JSON.stringify({
    titles: TITLES.slice(1).map(([name, holder]) => ({ name, holder })),
    entrants: [
      { name: 'Red', members: names.Red.map(member), tagTeam: { name: 'The Reds', members: ['Cy', 'Ed'] } },
      { name: 'Blue', members: names.Blue.map(member), tagTeam: ['Gus', 'Jo'] },
    ],
  });

  test('have their titles in a table, in a column, or on a sheet beside merged cells', async () => {
    const expected = await seasonIn('stables.json', clean);
    expect(expected.entrants.map(({ extras }) => extras.holds)).toEqual([[{ title: 0 }], [{ title: 1, member: 3 }]]);
    expect(await seasonIn('table.csv', csv([...stables(TEAMS), [], ['Titles'], ...TITLES]))).toEqual(expected);
    const held = { ...TEAMS, Cy: ['The Reds', 'tag team'], Ed: ['The Reds', 'Tag Team'], Ivy: ['', 'tv'] };
    expect(await seasonIn('column.csv', csv(stables(held)))).toEqual(expected);
    const merged = stables(TEAMS).map(([stable, ...rest], row) => [
      row === 0 ? stable : row % 5 === 1 ? { value: stable, rowSpan: 5, alignVertical: 'center' } : null,
      ...rest,
    ]);
    expect(await seasonIn('stables.xlsx', await workbook({ Stables: merged, Titles: TITLES }))).toEqual(expected);
  });

  test('that hold too few titles get the first of the standard ones', async () => {
    const { description } = await seasonIn('few.csv', csv(stables({ Al: ['', 'Steel Cage'] })));
    expect(description.titles.names).toEqual(['WrestleFest', 'Steel Cage']);
  });

  test.each([
    [{ Cy: ['x'] }, ':4: a tag team has two wrestlers, but tagTeam is filled in for 1'],
    [{ Cy: ['Reds'], Di: ['Rads'] }, ':5: this stable already has the tagTeam Reds'],
    [{ Cy: ['', 'Australain'] }, ':4: unknown title "Australain"; did you mean "Australian"?'],
    [{ Cy: ['', 'TV'], Jo: ['', 'TV'] }, ':11: the TV title is already held by Cy'],
    [{ Cy: ['', 'TV, Eliminator'] }, ':4: Cy cannot hold both the TV and the Eliminator titles'],
    [{ Cy: ['', 'Tag Team'] }, ":4: Cy is not in his stable's tag team"],
  ])('with %j are refused', async (cells, message) => {
    expect(await refusalOf(seasonIn('bad.csv', csv(stables(cells))))).toContain(`bad.csv${message}`);
  });
});
