// Makes `npm install -g git+…` work. To build a package from git, npm runs a second npm in a temporary clone. That one
// inherits `--global`, so it replaces the folder being installed, dependencies and all, by a link to the clone, which
// is then deleted. This puts a real folder back, with the dependencies, for the first npm to unpack the package into.
import { cpSync, existsSync, lstatSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { _PACOTE_NO_PREPARE_: inTemporaryClone, npm_config_global_prefix: prefix = '' } = process.env;
const { name, packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
const isLink = lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() && existsSync(installed);

if (inTemporaryClone && isLink && realpathSync(installed) === realpathSync('.')) {
  unlinkSync(installed);
  for (const [folder, { dev }] of Object.entries(packages)) {
    if (folder !== '' && !dev && existsSync(folder)) cpSync(folder, join(installed, folder), { recursive: true });
  }
}
