// Reads rules from a spreadsheet: its settings, and the tables that the game's defaults have.

import type { GameDefinition } from '../../api/definition.js';
import { asRows } from '../../base/card-lists.js';
import { asText, refuse } from '../../base/errors.js';
import { isMapValue, pathOf, valueAt } from '../../base/key-paths.js';
import { LIMITS } from '../../base/limits.js';
import { Notes } from '../../base/notes.js';
import { withCommas } from '../../base/numbers.js';
import { isSlipFor, loose, spelt, unknown } from '../../base/suggestions.js';
import type { CardList } from '../card-list.js';
import {
  type Block,
  type BlockClaim,
  type BlockSearch,
  blocksIn,
  Columns,
  keyOf,
  PICK_A_SHEET,
  sheetsOf,
} from './blocks.js';
import { hasColumnsOf, hasNames, isNameOf, nameHeadings, readCards, withoutChoices } from './read-cards.js';
import { hasOnlyColumnsOf, readTable, shareOfColumns, type TableEntry, tableNamed, whichTable } from './read-table.js';
import { exampleAmong, isWorkbook, type Row, type Sheet, textIn, textOf, valueIn } from './sheet.js';
import { FROM, rosterSheetNames, SETTINGS, type TableShape, tableShapes } from './table-shapes.js';

/** The key that says which game a file's rules are for. */
const GAME = 'game';

/** Whether the `game` of a rules file is this one's name or title, in any letter case and spacing. */
export function isCalled({ name, title }: GameDefinition, written: unknown): boolean {
  const word = loose(asText(written));
  return written === name || (word !== '' && [name, title].map(loose).includes(word));
}

/** Reads rules from tables. It takes the game's defaults, which are all that it knows of the rules' shape. */
export class RulesReader {
  private readonly shapes: readonly TableShape[];
  private readonly defaults: object;
  private readonly search: BlockSearch;

  constructor(
    private readonly game: GameDefinition & { readonly isOwn: boolean },
    defaults: unknown,
    private readonly lists: readonly CardList[] = [],
  ) {
    this.shapes = tableShapes(defaults, game.rules.rowHeadings, lists);
    this.defaults = { [GAME]: game.name, ...(defaults as object) };
    const rosterSheets = Object.values(game.modes).flatMap((mode) => rosterSheetNames(mode));
    this.search = {
      headings: withoutChoices(
        [
          ...[...SETTINGS.key, SETTINGS.value, FROM],
          ...this.shapes.flatMap(({ columns, rowHeading }) => [...columns.keys(), ...(rowHeading ? [rowHeading] : [])]),
          ...sideBySideHeadings(this.shapes).keys(),
          ...groupHeadings(this.shapes),
          ...lists.flatMap(nameHeadings),
        ],
        lists,
      ),
      example: [SETTINGS.key[0], SETTINGS.value],
      names: [SETTINGS.name, 'rules', ...this.shapes.flatMap(({ path }) => path)],
      isForOthers: (sheet) =>
        spelt(sheet, rosterSheets) !== undefined && !this.shapes.some(({ key }) => spelt(sheet, [key])),
      claims: (sheet, blocks) => this.claims(sheet, blocks),
      isKey: (text) => spelt(text.split('.')[0], Object.keys(defaults ?? {})) !== undefined,
      isKeyOfValue: (text) => isKeyOfValue(text, defaults),
    };
  }

  read(file: string): TableEntry[] {
    const notes = new Notes();
    const blocks = blocksIn(file, this.search, notes);
    // The settings come first: they may say that the tables are another game's.
    const settings = blocks
      .filter((block) => this.isSettings(block))
      .flatMap((block) => readSettings(block, this.defaults));
    const { value: meantFor, where } = settings.find(({ path }) => path.join('.') === GAME) ?? {};
    if (where !== undefined && meantFor !== '' && !isCalled(this.game, meantFor))
      refuse(where([]), `these rules are for ${meantFor}, not ${this.game.name}`);

    const parts = blocks.flatMap((block): Part[] => {
      if (this.isSettings(block)) return [];
      return jointTables(block, this.shapes) ?? [[whichTable(block, this.shapes, blocks), block]];
    });
    const tables = parts.flatMap(([shape, block]) => {
      if (shape.list === undefined) return readTable(block, shape, this.game.isOwn);
      // A card list may be in several parts, one under another.
      const all = parts.flatMap(([other, part]) => (other === shape && part.sheet === block.sheet ? part : []));
      return all[0] === block ? cardsEntry(all, shape.list) : [];
    });
    if (settings.length + tables.length === 0) refuse(file, 'is empty');
    refuseRepeats([...tables, ...settings], isWorkbook(file) ? PICK_A_SHEET : '');
    notes.tell(file);
    return [...tables, ...settings.filter(({ path }) => path.join('.') !== GAME)];
  }

  /** How many of a file's cells are this game's own words. */
  affinity(file: string): number {
    const words = new Set([this.game.name, ...this.search.headings, ...Object.keys(this.defaults)].map(loose));
    const cells = sheetsOf(file, this.search).flatMap(({ rows }) => rows.flatMap((row) => row.cells));
    return cells.filter((cell) => words.has(loose(textOf(cell).split('.')[0]))).length;
  }

  /** A sheet with a table's very name keeps it from one that only mentions it, and that from one that has its columns. */
  private claims({ name = '' }: Sheet, blocks: readonly Block[]): BlockClaim[] {
    const strength = (text: string, shape: TableShape): number =>
      shape.list && isNameOf(text, shape.list)
        ? 3
        : tableNamed(text, this.shapes) !== shape
          ? 1
          : spelt(text, [shape.key, ...shape.path.slice(-1)])
            ? 3
            : 2;
    // A schema may have keys with no default.
    const keys = Object.keys({ ...this.defaults, ...Object(this.game.rules.schema).shape });
    const claims = blocks.flatMap((block): BlockClaim[] => {
      if (this.isSettings(block)) return hasKeyOf(block, keys) ? [[`(${SETTINGS.name})`, 1]] : [];
      if (isJoint(block, this.shapes)) return [['(joint)', 1]];
      const fits = this.shapes.map((shape) => {
        const share = shareOfColumns(block, shape);
        const named = Math.max(...[name, ...block.titles].map((text) => strength(text, shape)));
        const isLikely =
          named === 3 || share > 1 / 2 || hasOnlyColumnsOf(block, shape) || (named === 2 && share === 1 / 2);
        return { shape, named, fit: share > 0 && isLikely ? named + share : 0 };
      });
      const best = Math.max(0, ...fits.map(({ fit }) => fit));
      return fits.filter(({ fit }) => fit > 0 && fit === best).map(({ shape, named }) => [shape.key, named]);
    });
    // With no table that we can make out, it is still plainly meant to be one.
    const meant = tableNamed(name, this.shapes);
    return claims.length === 0 && meant !== undefined && strength(name, meant) === 3 ? [[meant.key, 0]] : claims;
  }

  /** A game's own table may have columns of the same names. */
  private isSettings(block: Block): boolean {
    const isOwn = ({ key }: TableShape): boolean => block.titles[0] === key || block.sheet.name === key;
    const isCards = (list: CardList): boolean => hasColumnsOf(block, list) && hasNames(block, list);
    return (
      isSettings(block) &&
      !this.lists.some(isCards) &&
      !this.shapes.some((shape) => shape.columns.has(SETTINGS.value) && isOwn(shape))
    );
  }
}

/** As a list, which replaces the game's own where a map would merge with it. */
function cardsEntry(blocks: readonly Block[], list: CardList): TableEntry {
  const { table, where } = readCards(blocks, list);
  return { path: list.path, value: asRows(table), where: (path) => where(path[list.path.length]?.toString()) };
}

function refuseRepeats(entries: readonly TableEntry[], advice: string): void {
  const [given, above] = [new Map<string, TableEntry>(), new Map<string, TableEntry>()];
  for (const entry of entries) {
    const keys = entry.path.map((_, depth) => entry.path.slice(0, depth + 1).join('.'));
    const key = keys[keys.length - 1];
    const earlier = above.get(key) ?? keys.flatMap((each) => given.get(each) ?? [])[0];
    if (earlier !== undefined)
      refuse(entry.where([]), `${key} is given twice; it is also at ${earlier.where(entry.path)}${advice}`);
    given.set(key, entry);
    for (const each of keys) above.set(each, entry);
  }
}

const HEADINGS = new Map([...SETTINGS.key.map((heading) => [heading, 'key'] as const), [SETTINGS.value, 'value']]);

function isSettings({ header }: Block): boolean {
  const has = (heading: string): boolean => header.cells.some((cell) => spelt(textOf(cell), [heading]));
  const hasNearly = (heading: string): boolean => header.cells.some((cell) => isSlipFor(textOf(cell), heading));
  return SETTINGS.key.some(has) && hasNearly(SETTINGS.value);
}

/** Whether any setting has one of these keys, even misspelt. A card printer has settings too. */
function hasKeyOf({ header, rows }: Block, keys: readonly string[]): boolean {
  const place = header.cells.findIndex((cell) => keyOf(cell, HEADINGS) === 'key');
  const isOurs = (written: string): boolean => keys.some((key) => isSlipFor(written, key));
  return rows.some(({ cells }) => isOurs(textOf(cells[place]).split('.')[0]));
}

/** A row for each value, under its dotted key as for `--set`. `defaults` gives the keys' spelling and the values' kinds. */
function readSettings(block: Block, defaults: unknown): TableEntry[] {
  const columns = new Columns(block, HEADINGS);
  const most = LIMITS.table.settings;
  if (block.rows.length > most) refuse(block.rows[most].where, `there are over ${withCommas(most)} settings`);
  return block.rows
    .filter((row) => columns.isUsed(row))
    .map((row) => {
      const { where } = row;
      const written = pathOf(defaults, textIn(columns.cell(row, 'key'), 'the key', where));
      if (written.some((key) => key.trim() === '')) refuse(where, 'the key is empty, or has a dot too many');
      if (written.length > LIMITS.yaml.nesting) refuse(where, `the key has over ${LIMITS.yaml.nesting} parts`);
      const { path, example } = follow(written, defaults);
      const cell = columns.cell(row, 'value');
      if (cell === '' && valueAt(defaults, path.slice(0, 1)) === undefined)
        refuse(where, unknown('rules key', path[0], Object.keys(defaults ?? {})));
      return { path, value: valueIn(cell, example, path.join('.'), where), where: () => where };
    });
}

/** Whether some text is the dotted key of one number, word or flag. */
function isKeyOfValue(text: string, defaults: unknown): boolean {
  return ['number', 'string', 'boolean'].includes(typeof follow(text.split('.'), defaults).example);
}

function follow(written: readonly string[], defaults: unknown): { path: string[]; example: unknown } {
  let example = defaults;
  const path = written.map((each) => {
    const key = spelt(each.trim(), isMapValue(example) ? Object.keys(example) : []) ?? each.trim();
    example = valueAt(example, [key]) ?? (Array.isArray(example) ? exampleAmong(example) : undefined);
    return key;
  });
  return { path, example };
}

// Tables of one shape are often kept as one: with a column that says whose each row is, or side by side.

type Part = readonly [TableShape, Block];

/** The tables that a block holds together, if it holds several. */
function jointTables(block: Block, shapes: readonly TableShape[]): Part[] | undefined {
  return byRows(block, shapes) ?? byColumns(block, shapes);
}

/** The same question for a sheet that may not be ours, which must not be refused. */
function isJoint(block: Block, shapes: readonly TableShape[]): boolean {
  const hasColumns = shapes.some((shape) => shareOfColumns(block, shape) > 0);
  return (hasColumns && groupColumn(block, shapes) !== undefined) || byColumns(block, shapes) !== undefined;
}

/** The heading `table`, and those such as `attack` for `attacks.normal`. */
function groupHeadings(shapes: readonly TableShape[]): string[] {
  const parents = shapes.flatMap(({ path }) => path.slice(-2, -1));
  const taken = shapes.flatMap(({ columns, rowHeading = '' }) => [...columns.keys(), rowHeading]);
  return ['table', ...parents, ...parents.map((parent) => parent.replace(/s$/, ''))].filter(
    (each) => !spelt(each, taken),
  );
}

/** By loosely spelt heading: `normal hits`, or just `pin` for a table with one column besides its rows'. */
function sideBySideHeadings(shapes: readonly TableShape[]): Map<string, readonly [TableShape, string]> {
  const entries = shapes.flatMap((shape) =>
    [...shape.columns.keys()].flatMap((column) => {
      const names = [shape.path[shape.path.length - 1], shape.key];
      const headings = [...names.map((name) => `${name} ${column}`), ...(shape.columns.size === 1 ? names : [])];
      return headings.map((heading) => [loose(heading), [shape, column]] as const);
    }),
  );
  return new Map(entries.reverse());
}

const blanked = (row: Row, places: readonly number[]): Row => ({
  ...row,
  cells: row.cells.map((cell, place) => (places.includes(place) ? '' : cell)),
});

/** The place of the column that says whose each row is. Under `attack` may as well be the names of the attacks. */
function groupColumn({ header, rows }: Block, shapes: readonly TableShape[]): number | undefined {
  const headings = groupHeadings(shapes);
  const place = header.cells.findIndex((cell) => spelt(textOf(cell), headings));
  return place >= 0 && rows.some(({ cells }) => tableNamed(textOf(cells[place]), shapes)) ? place : undefined;
}

function byRows(block: Block, shapes: readonly TableShape[]): Part[] | undefined {
  const place = groupColumn(block, shapes);
  if (place === undefined) return undefined;
  const parts = new Map<TableShape, Block>();
  for (const row of block.rows) {
    const names = shapes.map(({ path }) => path[path.length - 1]);
    const written = textOf(row.cells[place]);
    const shape = tableNamed(written, shapes) ?? refuse(row.where, unknown('table', written, names));
    const part = parts.get(shape) ?? { ...block, header: blanked(block.header, [place]), rows: [] };
    part.rows.push(blanked(row, [place]));
    parts.set(shape, part);
  }
  return [...parts];
}

function byColumns(block: Block, shapes: readonly TableShape[]): Part[] | undefined {
  const headings = sideBySideHeadings(shapes);
  const owners = block.header.cells.map((cell) => headings.get(loose(textOf(cell))));
  const present = new Set(owners.flatMap((owner) => owner?.[0] ?? []));
  if (present.size < 2) return undefined;
  return [...present].map((shape) => {
    const others = owners.flatMap((owner, place) => (owner !== undefined && owner[0] !== shape ? place : []));
    const header = { ...block.header, cells: block.header.cells.map((cell, place) => owners[place]?.[1] ?? cell) };
    return [shape, { ...block, header: blanked(header, others), rows: block.rows.map((row) => blanked(row, others)) }];
  });
}
