import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { output } from '../../sim/cli/output.js';
import { writeNew } from '../../sim/files/writing.js';
import { reportOf, tallyRun } from '../../sim/reports/report.js';
import { contentsOf, planOf, store } from '../runs/support.js';
import { SIM, workspace } from '../support/cli.js';

const space = workspace();
const run = await store(await planOf({ games: 3000 }), [3000], { data: space.runs });

/** Runs a command that can make no file longer than this many blocks, as on a disk that is nearly full. */
function cramped(blocks, command) {
  const script = `ulimit -f ${blocks}; exec "$0" "$1" ${command}`;
  return spawnSync('sh', ['-c', script, process.execPath, SIM], {
    cwd: space.folder,
    env: space.env,
    encoding: 'utf8',
  });
}

describe.skipIf(process.platform === 'win32')('with no room', () => {
  test.each(['report --json', 'report', 'query "FROM games" --json', '--help'])(
    'sim %s fails with one line if its output is cut short',
    (command) => {
      expect(cramped(1, `${command} > cut.txt`)).toMatchObject({
        status: 1,
        stderr: 'error: cannot write the output: file too large\n',
      });
    },
  );

  test.skipIf(!existsSync('/dev/full'))('or if none of it can be written', () => {
    expect(cramped(1, 'runs > /dev/full')).toMatchObject({
      status: 1,
      stderr: 'error: cannot write the output: no space left on device\n',
    });
  });

  test.each([
    [0, 'new game', 'mygame.ts'],
    [1, 'export --out', 'earlier.html'],
    [0, 'check --json --junit', 'earlier.xml'],
    [1, 'export --out', 'earlier.csv'],
    [1, 'export --out', 'games.parquet'],
    [1, 'export --out', 'games.arrow'],
  ])('in %d blocks, sim %s %s names the cause and leaves the folder as it was', (blocks, command, file) => {
    const duel = { drift: [], entrants: ['Bludgeon', 'Crazy Joe'], targets: [{ measure: 'attacks', max: 1 }] };
    space.write('balance.yaml', JSON.stringify({ scenarios: { duel } }));
    if (file.startsWith('earlier')) space.write(file, 'earlier');
    const before = contentsOf(space.folder);
    const { status, stderr } = cramped(blocks, `${command} ${file}`);
    expect(status).toBe(2);
    expect(stderr.replace(/^warning: .*\n/gm, '')).toMatch(/^error: cannot write \S+: file too large\n$/);
    expect(contentsOf(space.folder)).toEqual(before);
  });
});

test.skipIf(process.platform === 'win32')('a file that is replaced is reached through its link', () => {
  const { folder, write } = workspace();
  const [file, link] = [write('real.xml', 'earlier'), join(folder, 'link.xml')];
  symlinkSync(file, link);
  writeNew(link, 'later', true);
  expect([readFileSync(file, 'utf8'), lstatSync(link).isSymbolicLink()]).toEqual(['later', true]);
  expect(readdirSync(folder).sort()).toEqual(['link.xml', 'real.xml']);
});

test('--json is written in small pieces, which add up to what JSON.stringify gives', async () => {
  const odd = { ['__proto__']: [undefined, NaN, -0, 1e21], constructor: {}, gone: undefined, text: '"é\n\ud800😀' };
  const result = { odd, reports: Array(5).fill(reportOf(run, tallyRun(run))) };
  const pieces = [];
  const write = vi.spyOn(process.stdout, 'write').mockImplementation((piece, done) => {
    pieces.push(piece);
    done();
    return true;
  });
  await output({ json: true }, result, () => '').finally(() => write.mockRestore());
  expect(pieces.join('')).toBe(`${JSON.stringify(result, null, 2)}\n`);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(pieces.join('').length / 5);
});
