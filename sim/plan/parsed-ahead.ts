import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from './product.js';

/** Written by the build: pairs of a data file's text and its `Parsed`. Parsing YAML cold is a fifth of start-up. */
export const PARSED_AHEAD = join(PACKAGE_ROOT, 'dist', 'parsed-data.json');

export interface Parsed {
  readonly value: unknown;
  /** By the JSON of its path, for each item of a list: what follows the file's name in its `where`, and its comment. */
  readonly items: Readonly<Record<string, { readonly line: string; readonly comment?: string | undefined }>>;
}

let files: ReadonlyMap<string, Parsed> | undefined;

/** Only if the build parsed this very text. An edited file is therefore never read stale. */
export function parsedAhead(text: string): Parsed | undefined {
  files ??= new Map(existsSync(PARSED_AHEAD) ? JSON.parse(readFileSync(PARSED_AHEAD, 'utf8')) : []);
  return files.get(text);
}
