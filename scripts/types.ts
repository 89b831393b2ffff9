import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Writes the library's declarations to dist/types. Checking them is left to `npm run typecheck`, which is slower. */
export async function writeTypes(): Promise<void> {
  await promisify(execFile)(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json']);
}
