import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findPackage(folder: string): string {
  const found = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return found ? folder : findPackage(dirname(folder));
}

/** Searched for, because this module's depth differs between the sources and the build. */
export const PACKAGE_ROOT = findPackage(dirname(fileURLToPath(import.meta.url)));

export const PACKAGE_NAME = 'balancelab';

export const PRODUCT_VERSION: string = JSON.parse(readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8')).version;
