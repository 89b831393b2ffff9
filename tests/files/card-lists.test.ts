import { readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { simulate } from '../../library/index.js';
import { sheet } from '../../sim/api/index.js';
import { rulesFile } from '../../sim/catalogue/rules.js';
import { contentsFor, rulesStarter } from '../../sim/catalogue/starters.js';
import { loadGame } from '../../sim/plan/registry.js';
import { resolveRules } from '../../sim/plan/rules.js';
import { holdInThread } from '../../sim/plugins/load.js';
import { describeChange } from '../../sim/reports/format.js';
import { requestOfPlan, withSettings } from '../../sim/runs/run-again.js';
import { editedPlan } from '../../sim/studies/plans.js';
import { here, planOf, refusalOf, workbook } from './support.js';

const COLUMNS = { cost: 'number', suit: ['sun', 'moon'], effect: 'text', instant: 'flag', damage: 'dice' } as const;
const HEADER = 'name,cost,suit,effect,instant,damage\n';
const CARDS = `Art,Name,Cost,Suit,Effect,Instant,Damage
a.png,Copper,,Sun,,,
b.png,Battle Pod,2,moon,"Draw 1,
then discard",x,2d6+1
c.png,"Dr. No, Inc.",3,sun,Win,no,d4
,,,,,FALSE,
`;
const OTHER = `${HEADER}"Dr. No, Inc.",4,sun,Win,no,d4\nCopper,0,sun,,,\n火,1,moon,,,\n`;
const COPPER = { cost: 0, suit: 'sun', effect: '', instant: false, damage: '0' };

const PLAY = { start: () => ({}), step: () => ({ top: [0] }) };
const gameWith = (rules, more = {}) => holdInThread({ ...PLAY, rules, ...more });
const gameOf = (contents = CARDS, columns = COLUMNS) =>
  gameWith({ hand: 5, cards: sheet(here.write('cards.csv', contents), columns) });
const resolved = async (game, request = {}) => resolveRules(await loadGame(game), request);
const namesIn = ({ rules }) => Object.keys(rules.cards);

test('a sheet gives its rows in order, with only the columns that the game names', async () => {
  const { rules, changes } = await resolved(gameOf());
  expect(Object.entries(rules.cards)).toEqual([
    ['Copper', COPPER],
    ['Battle Pod', { cost: 2, suit: 'moon', effect: 'Draw 1,\nthen discard', instant: true, damage: '2d6+1' }],
    ['Dr. No, Inc.', { cost: 3, suit: 'sun', effect: 'Win', instant: false, damage: 'd4' }],
  ]);
  expect(changes).toEqual([]);
});

test.each([
  ['one row', 'name,cost\nAce,1\n', ['Ace']],
  ['names under any first heading', 'Karte;cost\nAss;1,5\nBube;2\n', ['Ass', 'Bube']],
  ['numbers first', 'card,cost\n2,2\n10,10\nJack,11\n', ['2', '10', 'Jack']],
  ['parts', 'Spells\nname,cost\nZap,1\n\nBeasts\ncost,name\n2,Ox\n# Rare\n3,Yak\n', ['Zap', 'Ox', 'Yak']],
  ['a total', 'name,cost\nZap,1\nOx,2\nTotal,3\n', ['Zap', 'Ox']],
])('a sheet may have %s', async (_, contents, names) => {
  expect(namesIn(await resolved(gameOf(contents, { cost: 'number' })))).toEqual(names);
});

test('a card whose choices are also headings is no header', async () => {
  const goods = ['gold', 'wood'];
  const game = gameOf('name,gold,wood,gives,takes\nMine,1,,gold,gold\nTrade,,,gold,wood\n', {
    gold: 'number',
    wood: 'number',
    gives: goods,
    takes: goods,
  });
  expect(namesIn(await resolved(game, { rules: [join(here.folder, 'cards.csv')] }))).toEqual(['Mine', 'Trade']);
});

test.each([
  [`${HEADER}A,1,sun\nB,1,sun\nA,2,sun\n`, 'cards.csv:4: cards has two rows named "A"; the other is at cards.csv:2'],
  [`${HEADER}A,one,sun\n`, 'cards.csv:2: cards.A.cost must be a number, not "one"'],
  [`${HEADER}A,1,mon\n`, 'cards.csv:2: cards.A.suit cannot be "mon"; did you mean "moon"?'],
  [`${HEADER}A,1,\n`, 'cards.csv:2: cards.A.suit cannot be empty; choose from sun, moon'],
  [`${HEADER}A,1,sun,,maybe\n`, 'cards.csv:2: cards.A.instant must be yes or no, not "maybe"'],
  [`${HEADER}A,1,sun,,,2d\n`, 'cards.csv:2: cards.A.damage is "2d", which cannot be rolled: "d" needs a number'],
  [`${HEADER},1,sun\n`, 'cards.csv:2: a row of cards has no name'],
  [`${HEADER}E=mc2,1,sun\n`, 'cards.csv:2: the name "E=mc2" has "="'],
  [`${HEADER}Ace,1,sun\n2,1,sun\n`, 'cards.csv:3: "2" would lose its place in cards'],
  [`${HEADER}Spells\nA,1,sun\n`, 'cards.csv:2: this row has only "Spells"'],
  [`${HEADER}A,1,sun\nB,1,sun\nTotal,7,sun\n`, 'cards.csv:4: "Total" is not the sum of the rows above'],
  [HEADER, 'cards.csv:1: cards has no rows'],
  [
    `${HEADER.replace('cost', 'price')}A,1,sun\n`,
    'cards.csv:1: cards needs a column "cost"; the header has name, price',
  ],
  [`${HEADER.replace('effect', 'efect')}A,1,sun\n`, 'cards.csv:1: unknown column "efect"; did you mean "effect"?'],
  [HEADER + Array.from({ length: 5001 }, (_, row) => `C${row},1,sun\n`).join(''), 'cards has over 5,000 rows'],
])('a fault in the sheet is refused: %#', async (contents, message) => {
  expect(await refusalOf(resolved(gameOf(contents)))).toContain(message);
});

test.each([
  [() => ({ cards: sheet('nowhere.csv', COLUMNS) }), 'nowhere.csv: there is no such file'],
  [() => ({ cards: sheet('a.csv', { cost: 'numbr' }) }), `rules.cards.cost has the unknown kind 'numbr'; did you mean`],
  [() => ({ cards: sheet('a.csv', { name: 'text' }) }), 'rules.cards.name cannot be a column'],
  [() => ({ cards: sheet('a.csv') }), 'rules.cards.columns is missing'],
  [() => sheet('a.csv', COLUMNS), 'rules cannot be a sheet itself'],
  [() => ({ names: Object.keys(sheet('a.csv', COLUMNS)) }), 'has no rows until a run is planned'],
])('a fault in naming a sheet is refused: %#', async (rules, message) => {
  expect(await refusalOf((async () => resolved(gameWith(rules())))())).toContain(message);
});

test('lists may lie at any depth, in one workbook or on one sheet, and a variant may have its own', async () => {
  const cost = { cost: 'number' } as const;
  const rows = (name) => [
    ['name', 'cost'],
    [name, 1],
  ];
  const book = here.write('my game.xlsx', await workbook({ Old: rows('Rust'), Cards: rows('Ace'), Shop: rows('Hat') }));
  const both = here.write('both.csv', 'left\nname,cost\nL,1\n\nright\nname,cost\nR,2\n');
  const game = gameWith(
    {
      cards: sheet(book, cost),
      decks: [{ market: sheet(`${book}#shop`, cost) }],
      left: sheet(both, cost),
      right: sheet(both, cost),
    },
    { variants: { old: { cards: sheet(`${book}#Old`, cost) } } },
  );
  const rules = {
    cards: { Ace: { cost: 1 } },
    decks: [{ market: { Hat: { cost: 1 } } }],
    left: { L: { cost: 1 } },
    right: { R: { cost: 2 } },
  };
  expect((await resolved(game)).rules).toEqual(rules);
  expect((await resolved(game, { rules: [`${book}#Shop`] })).rules).toEqual(rules);
  expect((await resolved(game, { set: ['decks.0.market.Hat.cost=3'] })).rules.decks[0].market.Hat.cost).toBe(3);
  expect(namesIn(await resolved(game, { rules: ['old'] }))).toEqual(['Rust']);
  expect(await refusalOf(resolved(gameWith({ cards: sheet(`${book}#Crds`, cost) })))).toBe(
    'my game.xlsx: unknown sheet "Crds"; did you mean "Cards"?',
  );
  expect(await refusalOf(resolved(gameWith({ deck: sheet(book, cost) })))).toContain('name the sheet to read');
});

test('a spreadsheet replaces the list, and a map merges with it', async () => {
  const replaced = await resolved(gameOf(), { rules: [here.write('other.csv', OTHER)] });
  expect(namesIn(replaced)).toEqual(['Dr. No, Inc.', 'Copper', '火']);
  expect(replaced.changes.map(describeChange)).toEqual([
    'cards.火 added',
    'cards.Battle Pod removed',
    'cards reordered',
    'cards.Dr. No, Inc..cost 3 → 4',
  ]);
  const merged = await resolved(gameOf(), {
    rules: [here.write('edit.yaml', 'cards: { Copper: { suit: Moon }, Battle Pod: null }')],
    set: ['cards.Dr. No, Inc..damage=5d10>=8', `cards.St. Elmo=${JSON.stringify(COPPER)}`, 'cards.St. Elmo.cost=1'],
  });
  expect(merged.changes.map(describeChange)).toEqual([
    'cards.St. Elmo added',
    'cards.Battle Pod removed',
    'cards.Copper.suit "sun" → "moon"',
    'cards.Dr. No, Inc..damage "d4" → "5d10>=8"',
  ]);
  expect(merged.rules.cards['St. Elmo'].cost).toBe(1);
});

test.each([
  ['cards.Coper.cost=1', 'cards has no row "Coper"; did you mean "Copper"?'],
  ['cards.Coper=null', 'cards has no row "Coper"; did you mean "Copper"?'],
  ['cards.Tin={cost: 1}', 'To add it, give the whole row'],
  ['cards.Copper.cst=1', 'cards.Copper has an unknown column "cst"; did you mean "cost"?'],
  ['cards.Copper.damage=2d', 'cards.Copper.damage is "2d", which cannot be rolled'],
  ['cards=[]', 'cards would have no rows'],
])('--set %s is refused', async (setting, message) => {
  const refusal = await refusalOf(resolved(gameOf(), { set: [setting] }));
  expect(refusal).toContain(`--set ${setting}: `);
  expect(refusal).toContain(message);
});

test('in a list of one column, a misspelt name adds no card', async () => {
  const game = gameOf(CARDS, { cost: 'number' });
  for (const request of [{ set: ['cards.Coper.cost=1'] }, { rules: [{ cards: { Coper: { cost: 1 } } }] }])
    expect(await refusalOf(resolved(game, request))).toContain('did you mean "Copper"?');
});

test("a removed card stays removed wherever a plan's rules are used again", async () => {
  const request = { game: gameOf(), rules: [here.write('other.csv', OTHER)], set: ['hand=4'] };
  const plan = await planOf(request);
  const files = [here.write('download.yaml', await rulesFile(request))];
  for (const name of ['out.csv', 'out.xlsx', 'out.yaml', 'out.json'])
    files.push(here.write(name, await contentsFor(name, await rulesStarter(request))));
  const again = [
    await withSettings(plan, ['hand=4']),
    await editedPlan(request, plan, { rules: [{ hand: 4 }] }),
    ...(await Promise.all(files.map((file) => planOf({ game: request.game, rules: [file] })))),
  ];
  for (const { rules } of again) expect(JSON.stringify(rules)).toBe(JSON.stringify(plan.rules));
});

test.each([OTHER, CARDS.replace('Inc.",3', 'Inc.",9')])(
  'a run is asked for again after an edit: %#',
  async (edited) => {
    const game = gameOf();
    const plan = await planOf({ game });
    here.write('cards.csv', edited);
    const again = await planOf(await requestOfPlan({ ...plan, game }));
    expect(JSON.stringify(again.rules)).toBe(JSON.stringify(plan.rules));
  },
);

test('the library finds the sheet of an object from the working folder', async () => {
  const cards = sheet(relative('.', here.write('cards.csv', CARDS)), COLUMNS);
  const step = (_state, _table, rules) => ({ top: [rules.cards['Battle Pod'].cost === 2 ? 1 : 0] });
  const { seats } = await simulate({ game: { ...PLAY, rules: { cards }, step }, games: 10 });
  expect(seats.map(({ score }) => score)).toEqual([0, 1]);
});

/** The dearer of two heroes wins, unless a d6 says otherwise. */
const HEROES = `import { defineGame, roll, sheet } from 'balancelab';
export default defineGame({
  rules: { lucky: 'Copper', cards: sheet('cards.csv', { cost: 'number' }) },
  builds: (rules) => ({ traits: { hero: Object.keys(rules.cards) } }),
  start: (players) => ({ heroes: players.map(({ hero }) => hero) }),
  step({ heroes }, table, rules) {
    const [a, b] = heroes.map((hero) => rules.cards[hero].cost + (rules.cards.pass?.cost ?? 0) + roll(table, '2d6kh1'));
    if (a !== b) return { top: [a > b + rules.cards[rules.lucky].cost ? 0 : 1] };
  },
});`;

test('a run keeps its rows, and tells of a card that is missing', () => {
  here.write('heroes/game.ts', HEROES);
  const file = here.write('heroes/cards.csv', CARDS);
  const run = ['run', 'heroes/game.ts', '--games', '60', '--seed', '1', '--workers', '1'];
  const [first, second] = ['1/2', '2/2'].map((shard) => here.json(...run, '--shard', shard));
  expect(here.sim(...run, '--set', 'lucky=Coper').stderr).toMatch(
    /game\.ts:8: TypeError: .*"Coper", which is not a row of cards \(heroes.cards\.csv\); did you mean "Copper"\?/,
  );

  here.write('heroes/cards.csv', 'name,cost\nBattle Pod,2\nCopper,0\n"Dr. No, Inc.",3\n');
  const reordered = here.json(...run, '--shard', '2/2');
  expect(here.refusal('merge', first.path, reordered.path)).toContain('the shards do not match');

  rmSync(file);
  const merged = here.json('merge', first.path, second.path);
  expect(merged.games).toBe(60);
  expect(here.text('replay', merged.run, '--game', '0')).toMatch(/A d6 shows/);
  expect(here.refusal(...run)).toContain('cards.csv: there is no such file');
});

test('tune keeps to the list in force', () => {
  const game = here.write('tuned/game.ts', HEROES.replace('Object.keys(rules.cards)', "['Copper', 'Dr. No, Inc.']"));
  here.write('tuned/cards.csv', CARDS);
  const other = here.write('other.csv', OTHER);
  const vary = ['--vary', 'cards.Dr. No, Inc..cost=0,4', '--target', 'entrant: every, min: 40%, max: 60%'];
  here.text('tune', game, '--rules', other, ...vary, '--seed', '1', '--games', '20k', '--workers', '1');
  expect(readFileSync(join(here.folder, 'tuned.yaml'), 'utf8').match(/(?<=name: ).*|(?<=^ +)cost: \d/gm)).toEqual([
    'Dr. No, Inc.',
    'cost: 0',
    'Copper',
    'cost: 0',
    '火',
    'cost: 1',
  ]);
});
