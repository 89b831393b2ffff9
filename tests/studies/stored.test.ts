import { cpSync, existsSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../sim/base/product.js';
import { studyIds, studyRemover } from '../../sim/store/documents.js';
import { STUDIES } from '../../sim/studies/list.js';
import { planOf, store } from '../runs/support.js';
import { workspace } from '../support/cli.js';

/** One of each kind, as earlier builds wrote them. Never edit or renew them. */
const FROZEN = join(PACKAGE_ROOT, 'tests', 'fixtures', 'studies', 'format-1');
const frozen = readdirSync(FROZEN).map((name) => JSON.parse(readFileSync(join(FROZEN, name), 'utf8')));
const [first, second] = frozen;

function withStudies() {
  const here = workspace();
  cpSync(FROZEN, join(here.runs, 'studies'), { recursive: true });
  return here;
}

test('studies of earlier builds are listed, newest first, and printed again', () => {
  const here = withStudies();
  expect(frozen.map(({ kind }) => kind).sort()).toEqual(STUDIES.map(({ name }) => name).sort());
  expect(here.json('studies').map(({ study }) => study)).toEqual(
    frozen
      .map(({ study }) => study)
      .sort()
      .reverse(),
  );
  const list = here.text('studies');
  for (const { study, kind, verdict } of frozen) {
    expect(list).toContain(verdict);
    const printed = here.text('studies', kind);
    expect(printed).toContain(`Study ${study}`);
    expect(printed).toContain(verdict);
  }
  expect(here.json('studies', first.study.slice(0, -3))).toEqual({
    ...first,
    path: expect.stringContaining(first.study),
  });
  expect(here.refusal('studies', '2')).toContain('6 studies start with "2"');
  expect(here.refusal('studies', 'swep')).toContain('did you mean "sweep"');
});

test('a study is printed again just as it was at first', () => {
  const here = workspace();
  const printed = here.text(
    'compare',
    '--to-set',
    'timeLimit=5',
    '--strategy',
    'steady',
    '--games',
    '210',
    '--workers',
    '1',
  );
  expect(here.text('studies', 'compare')).toBe(printed);
});

test('a damaged study is named and can be removed, and a file cannot steer the terminal', () => {
  const here = withStudies();
  const write = ({ study }, contents) => here.write(`data/runs/studies/${study}.json`, JSON.stringify(contents));
  write(first, { ...first, verdict: 'a\u001b[2Jb' });
  write(second, { format: 1, kind: second.kind, verdict: '', command: [] });
  for (const printed of [here.text('studies'), here.text('studies', first.study)]) expect(printed).toContain('a␛[2Jb');
  expect(here.sim('studies', second.study)).toMatchObject({ status: 1, stderr: expect.stringContaining('is damaged') });
  expect(here.text('rm', second.study)).toContain(`Removed study ${second.study}`);
});

test('removal takes a whole id, is all or none, and follows no link', async () => {
  const here = withStudies();
  const run = await store(await planOf({ games: 10 }), [10], { data: here.runs });
  here.refusal('rm', first.study.slice(0, -1));
  here.refusal('rm', first.study, 'nothing');
  here.refusal('rm', run.id, '20200101-000000000-sweep-0000');
  expect([studyIds(here.runs).length, existsSync(run.path)]).toEqual([6, true]);
  expect(here.json('rm', first.study, run.id).removed).toMatchObject([{ run: run.id }, { study: first.study }]);
  expect([studyIds(here.runs).length, existsSync(run.path)]).toEqual([5, false]);

  renameSync(join(here.runs, 'studies'), join(here.folder, 'elsewhere'));
  symlinkSync(join(here.folder, 'elsewhere'), join(here.runs, 'studies'), 'junction');
  expect(() => studyRemover(here.runs, second.study)).toThrow('is a link');
});
