// Files for a designer to start from, in any format, and the one that holds a game's rules.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Document, isCollection, isMap, isNode, isSeq } from 'yaml';
import { type ListInForce, ROW_NAME, ruleDifferences, wholeRules } from '../base/card-lists.js';
import { InputError, orRefusal, refuse } from '../base/errors.js';
import { groupBy, isMapValue, type KeyPath, type Tree, valueAt } from '../base/key-paths.js';
import { named } from '../base/suggestions.js';
import { COMMENT_KEY } from '../files/data-files.js';
import { formatOf, valueIn } from '../files/sheets/sheet.js';
import { FROM, risesInWholes, SETTINGS, type TableShape, tableShapes } from '../files/sheets/table-shapes.js';
import {
  asCsv,
  cellText,
  type WrittenCell,
  type WrittenTable,
  type WrittenTables,
} from '../files/sheets/write-tables.js';
import { asTyped } from '../files/text.js';
import { writeNew } from '../files/writing.js';
import { type LoadedGame, loadGame } from '../plan/registry.js';
import { type RuleValue, resolveRules, withOrigins } from '../plan/rules.js';
import { cardListsOf } from '../plugins/card-lists.js';
import { originOf, type RulesRequest } from './rules.js';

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
  if (!Object.hasOwn(WRITERS, format)) refuse(file, `the name must end in one of ${Object.keys(WRITERS).join(', ')}`);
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
export async function rulesStarter(request: RulesRequest, only?: string): Promise<Starter> {
  const game = await loadGame(request.game);
  const { rules, changes, cardLists } = resolveRules(game, request);
  const values = withOrigins(rules, game.rules.stated ?? [], changes);
  if (values.length === 0) throw new InputError(`${game.title} has no rules to write`);
  const all = rulesTables(game, rules, values);
  if (only !== undefined) named('table', all, only, '--table: ');
  const tables = all.filter(({ name }) => (only ?? name) === name);
  const whole = { game: game.name, ...wholeRules({ rules, cardLists }) };
  const keysOf = (origin: string): string[] => values.filter((value) => value.origin === origin).map(({ key }) => key);
  return {
    comments: [`${game.title}: rules for --rules. ${ORIGINS}`, ...(game.caveat?.split('\n') ?? [])],
    tables: () => tables,
    yaml: () => yamlOf(whole, values, cardLists),
    json: () => ({
      value: whole,
      comments: ['stated', 'changed']
        .flatMap((origin) => (keysOf(origin).length > 0 ? `${origin}: ${keysOf(origin).join(', ')}` : []))
        .concat('ours: all others'),
    }),
    isIn(file) {
      // One table alone has to fit the rest of the rules in force.
      const under = only === undefined ? [] : [wholeRules({ rules, cardLists })];
      return ruleDifferences(rules, resolveRules(game, { rules: [...under, file] })).length === 0;
    },
  };
}

/** A row of single values goes on one line, and each line says whose its values are. */
function yamlOf(rules: object, values: readonly RuleValue[], lists: readonly ListInForce[]): Document {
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
    // A card is written in a list, but its values are known by its name.
    const isCard = lists.some(({ key }) => key === path.slice(0, -1).join('.'));
    const row = isCard ? path.with(-1, `${valueAt(rules, [...path, ROW_NAME])}`) : path;
    const keys = children.length === 0 ? [path] : children.map(([key]) => [...row, key]);
    const cells = keys.flatMap((key) => byKey.get(key.join('.')) ?? []);
    if (cells.length > 0) node.comment = ` ${originOf(cells)}`;
  }
  mark(document.contents, []);
  return document;
}

const ORIGIN = 'origin';

/** The settings, then each table that the rules in force still have the shape of. */
function rulesTables(game: LoadedGame, rules: unknown, values: readonly RuleValue[]): WrittenTable[] {
  const defaults = resolveRules(game).rules;
  const shapes = tableShapes(defaults, game.rules.rowHeadings, cardListsOf(game));
  const keysAbove = (key: string): string[] =>
    key.split('.').map((_, depth, parts) => parts.slice(0, depth + 1).join('.'));
  const under = groupBy(
    values.flatMap((value) => keysAbove(value.key).map((above) => ({ above, value }))),
    ({ above }) => above,
  );
  const originAt = (key: string): string => originOf(under.get(key)?.map(({ value }) => value) ?? []);
  const kept = shapes.filter((shape) => isWorthATable(shape) && fits(valueAt(rules, shape.path), shape));

  function settingsAt(node: unknown, path: readonly string[]): WrittenCell[][] {
    const key = path.join('.');
    if (kept.some((shape) => shape.key === key)) return [];
    const keys = isMapValue(node) ? Object.keys(node) : [];
    if (path.length === 0 || (keys.length > 0 && keys.every((each) => /^[^.\s]([^.]*[^.\s])?$/.test(each))))
      return keys.flatMap((each) => settingsAt(valueAt(node, [each]), [...path, each]));
    return [[key, cellFor(node, valueAt(defaults, path)), originAt(key)]];
  }

  const settings = {
    name: SETTINGS.name,
    untitled: true,
    header: [SETTINGS.key[0], SETTINGS.value, ORIGIN],
    rows: [['game', game.name, ''], ...settingsAt(rules, [])],
  };
  return [settings, ...kept.map((shape) => tableOf(valueAt(rules, shape.path) as Tree, shape, originAt))];
}

/** Two values by name read better as two settings. */
const isWorthATable = ({ kind, rows, columns, list }: TableShape): boolean =>
  list !== undefined || kind !== 'named' || rows.length * columns.size > 2;

function fits(table: unknown, { columns, kind }: TableShape): boolean {
  const rows = Object.values(table ?? {});
  const keys = `${[...columns.keys(), ...(kind === 'bands' ? [FROM] : [])].sort()}`;
  const isRow = (row: unknown): boolean => isMapValue(row) && `${Object.keys(row).sort()}` === keys;
  return (
    rows.length > 0 && rows.every(isRow) && (kind !== 'bands' || risesInWholes(rows.map((row) => valueAt(row, [FROM]))))
  );
}

function tableOf(table: Tree, shape: TableShape, originAt: (key: string) => string): WrittenTable {
  const { key, kind, rowHeading, columns } = shape;
  const rows = Object.entries(table as Record<string, Tree>);
  if (kind === 'rolls') rows.sort(([a], [b]) => Number(a) - Number(b));
  const labelOf = (place: number): WrittenCell[] => {
    const [name, row] = rows[place];
    if (kind === 'list') return [];
    // A roll is text, so that a range typed over it stays one.
    if (kind !== 'bands') return [name];
    const next = rows[place + 1]?.[1][FROM] as number | undefined;
    return [{ low: row[FROM] as number, high: next === undefined ? undefined : next - 1 }];
  };
  return {
    name: key,
    header: [
      ...(rowHeading === undefined ? [] : [rowHeading]),
      ...columns.keys(),
      columns.has(ORIGIN) ? `# ${ORIGIN}` : ORIGIN,
    ],
    rows: rows.map(([name, row], place) => [
      ...labelOf(place),
      ...[...columns].map(([column, example]) => cellFor(row[column], example)),
      originAt(`${key}.${name}`),
    ]),
  };
}

/** A value as a person would type it, if that reads back the same, and otherwise as JSON. */
function cellFor(value: unknown, example: unknown): WrittenCell {
  const json = JSON.stringify(value);
  const plain = Array.isArray(value) ? value.map((item) => cellText(item ?? '')).join(', ') : value;
  if (typeof plain === 'object') return json;
  const read = orRefusal(() => valueIn(cellText(plain as WrittenCell), example, '', ''));
  const isSafe = read instanceof InputError ? typeof example === 'string' : JSON.stringify(read) === json;
  return isSafe ? (plain as WrittenCell) : json;
}
