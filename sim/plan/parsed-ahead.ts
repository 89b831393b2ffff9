import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from './product.js';

/** Written by the build: pairs of a data file's text and its value. Parsing YAML cold is a fifth of start-up. */
export const PARSED_AHEAD = join(PACKAGE_ROOT, 'dist', 'parsed-data.json');

let values: ReadonlyMap<string, unknown> | undefined;

/** The value of some YAML, if the build parsed this very text. An edited file is therefore never read stale. */
export function parsedAhead(text: string): unknown {
  values ??= new Map(existsSync(PARSED_AHEAD) ? JSON.parse(readFileSync(PARSED_AHEAD, 'utf8')) : []);
  return values.get(text);
}
