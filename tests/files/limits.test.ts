import { truncateSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { range } from '../../sim/api/dice.js';
import { SeededDice } from '../../sim/engine/seeded-dice.js';
import { parseYaml } from '../../sim/files/data-files.js';
import { unlessEndless } from '../../sim/reports/endless.js';
import { UNFINISHED, WIN } from '../../sim/results/columns.js';
import { simulate } from '../support/play.js';
import { here, planOf, refusalOf, rulesIn, workbook } from './support.js';

const nested = (depth) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const doubling = (link) =>
  `a0: &a0 {k: 1}\n${range(60)
    .map((n) => `a${n + 1}: &a${n + 1} ${link(`*a${n}`)}\n`)
    .join('')}`;
const tenfold = `[&a0 [1], ${range(9).map((n) => `&a${n + 1} [${Array(10).fill(`*a${n}`)}]`)}]`;

test.each([
  ['nesting', 'a.yaml', nested(1000), 'maps and lists are nested over 32 deep'],
  ['nesting by indents', 'a.yaml', `${'- '.repeat(33)}1`, 'maps and lists are nested over 32 deep'],
  ['nesting by aliases', 'a.yaml', doubling((alias) => `[${alias}]`), 'maps and lists are nested over 32 deep'],
  ['doubling aliases', 'a.yaml', doubling((alias) => `[${alias}, ${alias}]`), 'there are over 200,000 keys and values'],
  [
    'doubling merges',
    'a.yaml',
    doubling((alias) => `{<<: [${alias}, ${alias}]}`),
    'there are over 200,000 keys and values',
  ],
  [
    'repeated text',
    'a.yaml',
    `[&a ${'x'.repeat(1e4)}, ${Array(1001).fill('*a')}]`,
    'aliases make this over 10,000,000 characters',
  ],
  ['aliases', 'a.yaml', `[&a 1, ${Array(10_001).fill('*a')}]`, 'there are over 10,000 aliases'],
  ['lines', 'a.yaml', '\n'.repeat(1e6), 'there are over 100,000 lines'],
  ['rows', 'a.csv', 'a,1\n'.repeat(20_001), 'there are over 20,000 rows'],
  ['settings', 'a.csv', `key,value\n${'a,1\n'.repeat(2001)}`, 'a.csv:2002: there are over 2,000 settings'],
  ['values', 'a.yaml', `[${','.repeat(1e6)}]`, 'there are over 200,000 keys and values'],
  ['columns', 'a.csv', `key${','.repeat(1e6)}value`, 'there are over 200 columns'],
])('the limit on %s holds in a file', async (_, name, text, message) => {
  expect(await refusalOf(rulesIn(name, text))).toContain(message);
});

test('YAML within the limits is read', () => {
  expect(JSON.stringify(parseYaml('a', nested(32)).value)).toBe(nested(32));
  expect(parseYaml('a', `[&a {k: 1}, ${Array(500).fill('{<<: *a}')}]`).value).toEqual(Array(501).fill({ k: 1 }));
});

test('a file that is too big is refused, packed or not', async () => {
  const roster = here.write('big.csv', '');
  truncateSync(roster, 10_000_001);
  expect(await refusalOf(planOf({ roster }))).toBe('cannot read big.csv: it is over 10,000,000 bytes');

  const padded = await workbook({ a: [['key', 'value']] }, (xml) => xml + ' '.repeat(50_000_000), 1);
  expect(await refusalOf(rulesIn('a.xlsx', padded))).toBe('a.xlsx: it unpacks to over 50,000,000 bytes');
  const sheets = Object.fromEntries(range(101).map((sheet) => [`s${sheet}`, [[1]]]));
  expect(await refusalOf(rulesIn('a.xlsx', await workbook(sheets)))).toBe('a.xlsx: it has over 100 sheets');
});

test("a cell in a sheet's far corner is refused before the sheet is filled out", async () => {
  const corner = (xml) => xml.replace('</sheetData>', '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>$&');
  expect(await refusalOf(rulesIn('a.xlsx', await workbook({ a: [[1]] }, corner)))).toContain(
    'a.xlsx, sheet "a", cell XFD1048576: there are over 20,000 rows',
  );
});

test.each([
  ['nesting', { set: [`pin=${nested(33)}`] }, 'maps and lists are nested over 32 deep'],
  ['aliases', { set: [`pin=${tenfold}`] }, 'there are over 200,000 keys and values'],
  ['keys', { set: [`${'a.'.repeat(1e4)}a=1`] }, 'the key has over 32 parts'],
  ['name', { entrants: [`${'x'.repeat(201)},speed=4,strength=0,stamina=0`] }, 'a name cannot have over 200 characters'],
  [
    'roster',
    { roster: here.write('many.csv', `name,speed\n${'Bludgeon\n'.repeat(1001)}`) },
    'many.csv: 1,001 entrants are too many; the most is 1,000',
  ],
  ['field', { strategies: Array(67).fill('steady') }, '1,005 entrants are too many'],
  ['games', { games: 1e12 + 1 }, '--games must be a whole number from 1 to 1,000,000,000,000'],
  ['steps', { stepLimit: 1e9 + 1 }, '--step-limit must be a whole number from 1 to 1,000,000,000'],
  ['rounds', { mode: 'season', set: ['season.rounds=501'] }, '501 rounds are too many to record'],
])('the limit on %s holds in a request', async (_, request, message) => {
  const refusal = await refusalOf(planOf(request));
  expect(refusal).toContain(message);
  expect(refusal.length).toBeLessThan(500);
});

test('too many workers, or dice, are refused', () => {
  expect(here.refusal('run', '--workers', '257')).toContain('--workers must be a whole number from 1 to 256');
  expect(() => new SeededDice(1, 0, 0).sum(1e6, 6)).toThrow('the most is 10,000');
});

describe('games that cannot end', () => {
  const misses = Object.fromEntries(
    range(11).map((roll) => [roll + 2, { result: 'miss', hits: 0, down: false, pin: false }]),
  );
  const never = [{ from: 0, need: 0 }];
  const endless = {
    attacks: { normal: misses, ropes: misses, aerial: misses, doubleTeam: misses },
    pin: never,
    submission: never,
  };

  /** Passes games through in batches of one size, and gives how many came out, with the warnings. */
  async function pass(resultOf, size, { games = 1e5, giveUp = true } = {}) {
    async function* batches() {
      for (let first = 0; first < 2000; first += size)
        yield {
          first,
          count: size,
          columns: { result_0: Uint8Array.from(range(size), (row) => resultOf(first + row)) },
        };
    }
    const warnings = [];
    let rows = 0;
    const options = { giveUp, onWarning: (warning) => warnings.push(warning) };
    for await (const { columns } of unlessEndless(batches(), await planOf({ games }), options))
      rows += columns.result_0.length;
    return [rows, ...warnings.map((warning) => warning.split(' ').slice(0, 5).join(' '))];
  }

  test('stop a long run after one of each seating, whatever the batches', async () => {
    for (const size of [1, 100, 2000])
      expect(await pass(() => UNFINISHED, size)).toEqual([210, 'bout 0 passed the limit', 'none of the first 210']);
  });

  test('are played on if the run is short, is being resumed, or has had a result', async () => {
    expect(await pass(() => UNFINISHED, 100, { games: 2000 })).toEqual([2000]);
    expect(await pass(() => UNFINISHED, 100, { giveUp: false })).toEqual([2000, 'bout 0 passed the limit']);
    expect(await pass((game) => (game === 209 ? WIN : UNFINISHED), 100)).toEqual([2000, 'bout 0 passed the limit']);
    expect(await pass((game) => (game === 777 ? UNFINISHED : WIN), 100)).toEqual([2000, 'bout 777 passed the limit']);
  });

  test('are warned of even while the first is still being played', async () => {
    const [plan, onWarning] = [await planOf({}), vi.fn()];
    vi.useFakeTimers();
    const stuck = { [Symbol.asyncIterator]: () => ({ next: () => new Promise(() => {}) }) };
    unlessEndless(stuck, plan, { giveUp: true, onWarning }).next();
    await vi.advanceTimersByTimeAsync(5000);
    vi.useRealTimers();
    expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('no bout has ended in 5 s'));
  });

  test("leave a season unfinished, for all its managers' trial bouts", async () => {
    const report = await simulate({ mode: 'season', entrants: ['Bludgeon', 'Crazy Joe'], rules: [endless], games: 2 });
    expect(report.unfinished.count).toBe(2);
  });

  test('give unfinished games and a warning on the command line', () => {
    const rules = here.write('endless.json', JSON.stringify(endless));
    const { status, stdout, stderr } = here.sim(
      'run',
      '--rules',
      rules,
      '--strategy',
      'steady',
      '--games',
      '1e9',
      '--workers',
      '1',
      '--json',
    );
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ games: 210, unfinished: { count: 210 } });
    expect(stderr).toContain('warning: none of the first 210 bouts ended');
    expect(JSON.parse(stdout).warnings[0]).toMatch(/is incomplete: .* None of them ended: change the rules/);
  });
});
