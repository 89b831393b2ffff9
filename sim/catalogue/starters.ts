import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Document, isCollection, isMap, isNode, isSeq } from 'yaml';
import { InputError } from '../base/errors.js';
import { differences, type KeyPath } from '../base/key-paths.js';
import { unknown } from '../base/suggestions.js';
import { COMMENT_KEY } from '../files/data-files.js';
import { formatOf } from '../files/sheets/sheet.js';
import { tableShapes } from '../files/sheets/table-shapes.js';
import { rulesTables } from '../files/sheets/write-rules.js';
import { asCsv, type WrittenTables } from '../files/sheets/write-tables.js';
import { asTyped } from '../files/text.js';
import { writeNew } from '../files/writing.js';
import { type RuleValue, withOrigins } from '../plan/origins.js';
import type { PlayRequest } from '../plan/plan.js';
import { loadGame } from '../plan/registry.js';
import { resolveRules } from '../plan/rules.js';
import { originOf } from './rules.js';

/** The same data in each of the forms that a file can take. */
export interface Starter {
  /** Whose numbers they are, for the top of the file. */
  readonly comments: readonly string[];
  tables(): WrittenTables['tables'];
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

const tablesOf = (starter: Starter): WrittenTables => ({ comments: starter.comments, tables: starter.tables() });

const WRITERS: Readonly<Record<string, (starter: Starter) => string | Promise<Buffer>>> = {
  '.csv': (starter) => asCsv(tablesOf(starter), ','),
  '.tsv': (starter) => asCsv(tablesOf(starter), '\t'),
  '.xlsx': async (starter) => (await import('../files/sheets/write-workbook.js')).asWorkbook(tablesOf(starter)),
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

const ORIGINS = "A value is stated by the game's author, ours if we made it up, or changed by you.";

/** All the rules in force, or just one of their tables, as a file for `--rules`. */
export async function rulesStarter(
  request: Pick<PlayRequest, 'game' | 'rules' | 'set'>,
  only?: string,
): Promise<Starter> {
  const game = await loadGame(request.game);
  const { rules, changes } = resolveRules(game, request);
  const values = withOrigins(rules, game.rules.stated ?? [], changes);
  if (values.length === 0) throw new InputError(`${game.title} has no rules to write`);
  const defaults = resolveRules(game).rules;
  const shapes = tableShapes(defaults, game.rules.rowHeadings);
  const all = rulesTables({ game: game.name, rules, defaults, shapes, values });
  const tables = all.filter(({ name }) => (only ?? name) === name);
  if (tables.length === 0) {
    const names = all.map(({ name }) => name);
    throw new InputError(`--table: ${unknown('table', only as string, names)}`);
  }
  const whole = { game: game.name, ...(rules as object) };
  const keysOf = (origin: string): string[] => values.filter((value) => value.origin === origin).map(({ key }) => key);
  return {
    comments: [`${game.title}: rules for --rules. ${ORIGINS}`, ...(game.caveat?.split('\n') ?? [])],
    tables: () => tables,
    yaml: () => yamlOf(whole, values),
    json: () => ({
      value: whole,
      comments: ['stated', 'changed']
        .flatMap((origin) => (keysOf(origin).length > 0 ? `${origin}: ${keysOf(origin).join(', ')}` : []))
        .concat('ours: all others'),
    }),
    isIn(file) {
      // One table alone has to fit the rest of the rules in force.
      const under = only === undefined ? [] : [rules as object];
      return differences(rules, resolveRules(game, { rules: [...under, file] }).rules).length === 0;
    },
  };
}

/** A row of single values goes on one line, and each line says whose its values are. */
function yamlOf(rules: object, values: readonly RuleValue[]): Document {
  const document = new Document(rules, { aliasDuplicateObjects: false });
  const byKey = new Map(values.map((value) => [value.key, value]));
  function mark(node: unknown, path: KeyPath): void {
    if (!isNode(node)) return;
    const children = isMap(node)
      ? node.items.map(({ key, value }) => [String(key), value] as const)
      : [...(isSeq(node) ? node.items.entries() : [])];
    if (path.length === 0 || children.some(([, child]) => isCollection(child))) {
      for (const [key, child] of children) mark(child, [...path, key]);
      return;
    }
    if (isCollection(node)) node.flow = true;
    const keys = children.length === 0 ? [path] : children.map(([key]) => [...path, key]);
    const cells = keys.flatMap((key) => byKey.get(key.join('.')) ?? []);
    if (cells.length > 0) node.comment = ` ${originOf(cells)}`;
  }
  mark(document.contents, []);
  return document;
}
