// Installs the dependencies if they are missing or stale, so that `npm start` and `npm test` work on a fresh clone.
// It is plain JavaScript because it runs before there is anything to compile TypeScript with.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  const npm = [process.env.npm_execpath, 'ci', '--include=dev', '--ignore-scripts', '--global=false'];
  // To stderr, so that stdout is only what the user asked for.
  process.exitCode = spawnSync(process.execPath, npm, { stdio: ['ignore', 2, 2] }).status ?? 1;
}
