import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Document } from 'yaml';
import { InputError } from '../../engine/errors.js';
import { COMMENT_KEY } from '../../plan/files.js';
import { formatOf } from '../../plan/sheets/sheet.js';
import { asTyped } from '../../plan/text.js';
import { writeNew } from '../../store/write-new.js';
import { asCsv, type Tables } from './tables.js';

/** The same data in each of the forms that a file can take. */
export interface Starter {
  /** Whose numbers they are, for the top of the file. */
  readonly comments: readonly string[];
  tables(): Tables['tables'];
  yaml(): Document;
  /** With whatever the comments in the YAML say. */
  json(): { readonly value: object; readonly comments?: readonly string[] };
  /** Whether a file gives what this holds. It may also throw an `InputError`. */
  isIn(file: string): boolean;
}

const asYaml = (starter: Starter): string => {
  const comments = starter.comments.map((comment) => `# ${comment}\n`).join('');
  return comments + starter.yaml().toString({ lineWidth: 0 });
};

function asJson(starter: Starter): string {
  const { value, comments = [] } = starter.json();
  const json = JSON.stringify({ [COMMENT_KEY]: [...starter.comments, ...comments], ...value }, null, 2);
  // Escaped, these are not taken for their look-alikes.
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${asTyped(json) === json ? json : json.replace(/[\u0080-\uffff]/g, escaped)}\n`;
}

const tablesOf = (starter: Starter): Tables => ({ comments: starter.comments, tables: starter.tables() });

const WRITERS: Readonly<Record<string, (starter: Starter) => string | Promise<Buffer>>> = {
  '.csv': (starter) => asCsv(tablesOf(starter), ','),
  '.tsv': (starter) => asCsv(tablesOf(starter), '\t'),
  '.xlsx': async (starter) => (await import('./workbook.js')).asWorkbook(tablesOf(starter)),
  '.yaml': asYaml,
  '.yml': asYaml,
  '.json': asJson,
};

/** A starter in the format that a file's name asks for. It is read back first, so that no format changes a value. */
export async function contentsFor(file: string, starter: Starter): Promise<string | Buffer> {
  const format = formatOf(file);
  if (!Object.hasOwn(WRITERS, format))
    throw new InputError(`${file}: the name must end in one of ${Object.keys(WRITERS).join(', ')}`);
  const contents = await WRITERS[format](starter);
  const folder = mkdtempSync(join(tmpdir(), 'balancelab-'));
  const trial = join(folder, basename(file));
  let written = false;
  try {
    writeNew(trial, contents);
    written = true;
    if (!starter.isIn(trial)) throw new InputError('some value would change');
    return contents;
  } catch (error) {
    if (!(written && error instanceof InputError)) throw error;
    const cause = error.message.replaceAll(trial, file);
    throw new InputError(`${file} would not read back (${cause}); try another name, or .json`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
