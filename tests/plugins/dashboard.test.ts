import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../dashboard/served.js';
import { workspace } from '../support/cli.js';
import { exampleText, gameThat } from './support.js';

test('the dashboard plays and replays the plugins that are named, and never the code kept in a run', async () => {
  const space = workspace();
  const marker = join(space.folder, 'it ran');
  space.write('stranger.js', `require('node:fs').writeFileSync(${JSON.stringify(marker)}, '');\n${gameThat('')}`);
  space.text('run', 'stranger.js', '--games', '100', '--workers', '1', '--name', 'stranger');
  rmSync(marker);
  space.write('pig.ts', exampleText('pig.ts'));
  space.write('timid.js', "export default ({ pot }) => (pot < 5 ? 'roll' : 'hold');");
  const served = await serve(space, '--plugin', 'pig.ts', '--plugin', './timid.js');
  onTestFinished(served.stop);

  const request = { game: 'pig', strategies: ['hold', './timid.js'], games: 200, name: 'ours' };
  const job = await served.job((await served.post('play', request)).body.id);
  expect(job).toMatchObject({ status: 'done', played: 200 });
  expect((await served.data('replay', { run: 'ours', game: 3 })).matchesStored).toBe(true);
  expect((await served.data('rules', { run: 'ours' })).rules).toEqual({ goal: 100 });
  const trial = await served.post('trial', { run: 'ours', set: ['goal=20'], games: 200 });
  expect((await served.job(trial.body.id)).status).toBe('done');

  await served.data('balance', { run: 'stranger' });
  space.text('export', 'stranger', '--out', 'stranger.html');
  const refusals = [
    await served.get('replay', { run: 'stranger', game: 0 }),
    await served.get('rules', { run: 'stranger' }),
    await served.post('trial', { run: 'stranger', set: ['a=1'], games: 10 }),
    await served.post('play', { game: './stranger.js', games: 10 }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([400, 400, 400, 400]);
  expect(refusals[0].body.error).toContain('--plugin');
  expect(existsSync(marker)).toBe(false);
});
