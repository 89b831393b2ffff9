import { expect, test } from 'vitest';
import { here, planOf, refusalOf, rulesIn, workbook } from './support.js';

const PIN = 'pin\nfrom,need\n0,4\n11,7\n';
const SETTINGS = 'key,value\ntimeLimit,30\n';

test.each([
  [`${PIN}26,\n\n${SETTINGS}`, /^rules.csv:5: .*need/],
  [`${PIN}26,\n${SETTINGS}`, /^rules.csv:5: .*need/],
  [`${PIN}\n26 or more,\n${SETTINGS}`, /^rules.csv:6: .*need/],
  [`${SETTINGS}followUp.target,\n${PIN.slice(4)}`, /^rules.csv:3: .*followUp.target/],
  [`${SETTINGS}timeLimt,\n\n${PIN.slice(4)}`, /^rules.csv:3: .*did you mean "timeLimit"/],
  [`timeLimit,\n${PIN}`, /^rules.csv:1: this row is above the header/],
])('a row with one cell is no title in %j', async (text, message) => {
  expect(await refusalOf(rulesIn('rules.csv', text))).toMatch(message);
});

test('a sheet that is named after a table is read, though its name speaks of notes', async () => {
  const sheets = {
    'Pin (with notes)': [
      ['from', 'need', 'notes'],
      [0, 3, 'easy'],
    ],
    'Roster and comments': [
      ['name', 'speed', 'strength', 'stamina'],
      ['Al', 4, 0, 0],
      ['Bo', 0, 4, 0],
    ],
    'Notes on submission': [['Too hard?']],
    '# Old pin': [
      ['from', 'need'],
      [0, 9],
    ],
  };
  const file = here.write('all.xlsx', await workbook(sheets));
  const { rules, entrants } = await planOf({ rules: [file], roster: file });
  expect([rules.pin, entrants.map(({ label }) => label)]).toEqual([[{ from: 0, need: 3 }], ['Al', 'Bo']]);
});
