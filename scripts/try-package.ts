// Packs what is built, installs it as a user would, globally and in a project, and uses it there.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';

const SHIPPED = /^(package\.json|README\.md|LICENSE|(dist|docs|examples|node_modules)\/.+|data\/(?!runs\/).+)$/;
const WINDOWS = process.platform === 'win32';

const root = mkdtempSync(join(tmpdir(), 'balancelab package '));
// Nothing of the checkout may be found by accident.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_command|GITHUB_STEP_SUMMARY)$/.test(name)),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.startsWith(process.cwd()))
    .join(delimiter),
};

function node(cwd: string, ...args: string[]): string {
  return execFileSync(process.execPath, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function npm(cwd: string, ...args: string[]): string {
  assert(process.env.npm_execpath, 'start this with "npm run try-package"');
  return node(cwd, process.env.npm_execpath, '--loglevel=error', ...args);
}

function emptyFolder(name: string): string {
  mkdirSync(join(root, name));
  return join(root, name);
}

function pack(): string {
  const printed = npm('.', 'pack', '--json', '--ignore-scripts', '--pack-destination', root);
  const [{ filename, files }] = Object.values<{ filename: string; files: { path: string }[] }>(JSON.parse(printed));
  const paths = files.map(({ path }) => path);
  const strays = paths.filter((path) => !SHIPPED.test(path));
  assert.deepEqual(strays, [], 'the tarball holds more than it should');
  const names = new Set(paths.flatMap((path) => /^node_modules\/([^/]+)/.exec(path)?.[1] ?? []));
  assert.equal(names.size, 1, 'one dependency must be bundled: scripts/install.mjs says why');
  for (const needed of ['dist/THIRD-PARTY-NOTICES.txt', 'dist/types/library/index.d.ts', 'docs/commands.md']) {
    assert(paths.includes(needed), `the tarball lacks ${needed}`);
  }
  return join(root, filename);
}

/** `sim` is the program as npm linked it. */
async function tryProgram(sim: string, folder: string): Promise<void> {
  const json = (...args: string[]) => JSON.parse(node(folder, sim, ...args, '--json'));
  // A spreadsheet in Windows-1252 needs the libraries that are not bundled.
  writeFileSync(join(folder, 'my roster.csv'), 'name;speed;strength;stamina\nZoë;4;0;0\nBob;0;4;0\n', 'latin1');
  assert.equal(json('run', '--games', '500', '--roster', 'my roster.csv').entrants[0].label, 'Zoë');
  json('new', 'game', 'my game.ts');
  const { run } = json('run', 'my game.ts', '--games', '500');
  assert.equal(Number(json('query', 'SELECT count(*) AS games FROM games')[0].games), 500);

  const duel = { game: 'my game.ts', drift: [{ entrant: 'every', tolerance: '10%' }] };
  writeFileSync(join(folder, 'balance.yaml'), JSON.stringify({ scenarios: { duel } }));
  json('check', '--update', '--seed', '1', '--games', '5000');
  assert.equal(json('check', '--seed', '2').verdict, 'pass');

  const server = spawn(process.execPath, [sim, 'serve', '--port', '0'], { cwd: folder, env, stdio: [0, 'pipe', 2] });
  try {
    const lines = createInterface(server.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
    const [url] = /http:\S+/.exec((await lines.next()).value) ?? assert.fail('the dashboard did not start');
    const get = async (path: string): Promise<string> => {
      const response = await fetch(new URL(path, url));
      assert(response.ok, `${path} gave ${response.status}`);
      return response.text();
    };
    const [, script] = /src="([^"]+)"/.exec(await get('/')) ?? assert.fail('the page has no script');
    await get(script);
    assert((await get(`/api/balance?run=${run}`)).includes('entrants'));
  } finally {
    if (server.kill()) await once(server, 'exit');
  }
}

const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

try {
  assert(!/"resolved"/.test(readFileSync('package-lock.json', 'utf8')), 'package-lock.json names a registry');
  // Any other source that npm can install from, such as a git URL, may be given in its place.
  const source = process.argv[2] ?? pack();

  const prefix = emptyFolder('global prefix');
  npm(root, ...INSTALL, '--global', '--prefix', prefix, source);
  const linked = WINDOWS ? join(prefix, 'node_modules', 'balancelab', 'dist', 'sim.js') : join(prefix, 'bin', 'sim');
  await tryProgram(linked, emptyFolder('any folder'));

  const project = emptyFolder('my project');
  npm(project, ...INSTALL, '--prefix', project, source);
  assert(!existsSync(join(project, 'node_modules', 'typescript')), 'the tools of development were installed too');
  const pig = join('node_modules', 'balancelab', 'examples', 'pig.ts');
  const printed = npm(project, 'exec', '--offline', '--', 'balancelab', 'run', pig, '--games', '500', '--json');
  assert.equal(JSON.parse(printed).games, 500);
  const program = "import { simulate } from 'balancelab'; console.log((await simulate({ games: 500 })).games);";
  writeFileSync(join(project, 'main.mjs'), program);
  assert.equal(node(project, 'main.mjs').trim(), '500');
  console.log('The package installs and works.');
} finally {
  rmSync(root, { recursive: true, force: true });
}
