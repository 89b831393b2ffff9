// Installs the dependencies if they are missing or stale, so that `npm start`, `npm test` and an install from git work
// on a fresh clone. It is plain JavaScript because it runs before there is anything to compile TypeScript with.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (lock) => (existsSync(lock) ? JSON.parse(readFileSync(lock, 'utf8')).packages : {});

const installed = packagesIn('node_modules/.package-lock.json');
const stale = Object.entries(packagesIn('package-lock.json')).some(
  ([folder, { version, optional, devOptional }]) =>
    folder !== '' && !optional && !devOptional && installed[folder]?.version !== version,
);

if (stale) {
  const npm = [process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts', '--global=false'];
  // To stderr, so that stdout is only what the user asked for.
  process.exitCode = spawnSync(process.execPath, npm, { stdio: ['ignore', 2, 2] }).status ?? 1;
}
