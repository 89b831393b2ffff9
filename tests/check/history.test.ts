import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { listChecks, readCheck } from '../../sim/check/history.js';
import { CHECKS_KEPT, newCheckId, writeCheckFile } from '../../sim/store/documents.js';
import { workspace } from '../support/cli.js';

test('a check is kept as it was printed, and a damaged one hides no others', () => {
  const home = workspace();
  home.write('data/balance.yaml', 'scenarios: { all: { drift: [], targets: [{ measure: draws, max: 50% }] } }');
  expect(listChecks(home.runs)).toEqual([]);
  const printed = home.json('check', '--seed', '1');
  expect(readCheck(home.runs)).toEqual(printed);
  expect(home.json('runs')).toEqual([]);

  home.write(`data/runs/checks/${newCheckId('2001-01-01T00:00:00.000Z')}.json`, '{"format":');
  expect(listChecks(home.runs)).toMatchObject([{ check: printed.check, verdict: 'pass' }, { verdict: 'damaged' }]);
  expect(() => readCheck(home.runs, '../balance')).toThrow('unknown check');
});

test('only the newest checks are kept, and no other file is removed', () => {
  const home = workspace();
  const notes = home.write('data/runs/checks/0-notes.json', '{}');
  const ids = Array.from({ length: CHECKS_KEPT + 3 }, (_, day) => newCheckId(new Date(day * 864e5).toISOString()));
  for (const id of ids) writeCheckFile(home.runs, id, {});
  expect(listChecks(home.runs).map(({ check }) => check)).toEqual(ids.slice(3).reverse());
  expect(existsSync(notes)).toBe(true);
});
