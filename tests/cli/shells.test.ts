import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { posixWord, windowsWord } from '../../sim/base/words.js';
import { SIM, workspace } from '../support/cli.js';

const space = workspace();

/** Runs a command whose reader has gone, and gives its exit status with what it said on the other stream. */
async function unheard(stream, ...args) {
  const child = space.start(...args);
  child[stream].destroy();
  const other = child[stream === 'stdout' ? 'stderr' : 'stdout'].toArray();
  const [status] = await once(child, 'close');
  return { status, said: (await other).join('') };
}

test('a reader that leaves early is met quietly, and costs no run, file or exit status', async () => {
  const chatty = `export default {
    start: () => ({}),
    step(_state, table) { console.log('x'.repeat(100)); return { top: [table.roll(2) - 1] }; },
  };`;
  const run = await unheard('stderr', 'run', space.write('chatty.js', chatty), '--games', '3000', '--json');
  expect([run.status, JSON.parse(run.said).games]).toEqual([0, 3000]);
  expect(await unheard('stdout', 'query', 'SELECT * FROM range(1e12::BIGINT)', '--json')).toEqual({
    status: 0,
    said: '',
  });

  const duel = {
    game: 'wrestlefest',
    drift: [],
    entrants: ['Bludgeon', 'Crazy Joe'],
    targets: [{ measure: 'attacks', max: 1 }],
  };
  space.write('balance.yaml', JSON.stringify({ scenarios: { duel } }));
  expect(await unheard('stdout', 'check', '--junit', 'out.xml', '--workers', '1')).toEqual({ status: 1, said: '' });
  expect(existsSync(join(space.folder, 'out.xml'))).toBe(true);
});

test('NO_COLOR wins even where colour is forced', () => {
  const printed = (settings) => {
    const env = { ...space.env, TERM: 'xterm', FORCE_COLOR: '1', ...settings };
    return spawnSync(process.execPath, [SIM, 'rules'], { env, encoding: 'utf8' }).stdout;
  };
  const coloured = printed({ NO_COLOR: '' });
  expect(coloured).toContain('\x1b[');
  expect(printed({ NO_COLOR: '1' })).toBe(coloured.replace(/\p{Cc}\[\d+m/gu, ''));
});

test.skipIf(process.platform === 'win32')('sh reads a quoted word as it was', () => {
  const words = ['plain', 'a b', 'a,b=1', "it's", '"Ace, Jr."', '$HOME', 'a\\b', '[1, 2]', '*', ''];
  const echoed = execFileSync('sh', ['-c', `printf '%s\\n' ${words.map(posixWord).join(' ')}`], { encoding: 'utf8' });
  expect(echoed).toBe(`${words.join('\n')}\n`);
});

test.each([
  ['C:\\games\\pig.ts', 'C:\\games\\pig.ts'],
  ['C:\\my runs\\', '"C:\\my runs\\\\"'],
  ['speed=3,strength=1', '"speed=3,strength=1"'],
  ['"Ace, Jr."', '"""Ace, Jr."""'],
])('on Windows, %s is written %s', (word, written) => expect(windowsWord(word)).toBe(written));
