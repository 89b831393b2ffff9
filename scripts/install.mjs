// Readies a fresh clone for the build, so that `npm start`, `npm test` and an install from git work there. It is plain
// JavaScript because it runs before there is anything to compile TypeScript with.
import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const readLock = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : { packages: {} });
const { name, packages } = readLock('package-lock.json');

/**
 * To build a package from git, npm runs a second npm in a temporary clone. That one inherits `--global`, so it swaps the
 * folder being installed for a link to the clone. This gives the first npm its empty folder back.
 *
 * The folder is empty only because package.json has `bundleDependencies`. With any, npm unpacks a package before its
 * dependencies; with none, it would be unpacking them into that folder at the same time.
 */
function undoGlobalLink() {
  const { _PACOTE_NO_PREPARE_: inTemporaryClone, npm_config_global_prefix: prefix = '' } = process.env;
  const folder = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!inTemporaryClone || !existsSync(folder) || !lstatSync(folder).isSymbolicLink()) return;
  if (realpathSync(folder) !== realpathSync('.')) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

function installIfStale() {
  const installed = readLock('node_modules/.package-lock.json').packages;
  const stale = Object.entries(packages).some(
    ([folder, { version, optional, devOptional }]) =>
      folder !== '' && !optional && !devOptional && installed[folder]?.version !== version,
  );
  if (!stale) return;
  const flags = ['--include=dev', '--ignore-scripts', '--global=false', '--location=project'];
  // To stderr, so that stdout is only what the user asked for.
  const npm = spawnSync(process.execPath, [process.env.npm_execpath, 'ci', ...flags], { stdio: ['ignore', 2, 2] });
  process.exitCode = npm.status ?? 1;
}

undoGlobalLink();
installIfStale();
