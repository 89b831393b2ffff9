import { Notes } from '../notes.js';
import { isCalled, isOwnGame, type LoadedGame } from '../registry.js';
import { loose, spelt } from '../spelling.js';
import { type Block, blocksIn, type Claim, PICK_A_SHEET, type Search, sheetsOf } from './blocks.js';
import { groupHeadings, isJoint, jointTables, sideBySideHeadings } from './joint-tables.js';
import { rosterSheetNames } from './read-roster.js';
import { hasKeyOf, isKeyOfValue, isSettings, readSettings } from './read-settings.js';
import { type Entry, hasOnlyColumnsOf, readTable } from './read-table.js';
import { isWorkbook, refuse, type Sheet, textOf } from './sheet.js';
import { FROM, SETTINGS, type TableShape, tableShapes } from './table-shapes.js';
import { shareOfColumns, tableNamed, whichTable } from './which-table.js';

/** The key that says which game a file's rules are for. */
const GAME = 'game';

/** Reads rules from tables. It takes the game's defaults, which are all that it knows of the rules' shape. */
export class RulesReader {
  private readonly shapes: readonly TableShape[];
  private readonly defaults: object;
  private readonly search: Search;

  constructor(
    private readonly game: LoadedGame,
    defaults: unknown,
  ) {
    this.shapes = tableShapes(defaults, game.rules.rowHeadings);
    this.defaults = { [GAME]: game.name, ...(defaults as object) };
    const rosterSheets = Object.values(game.modes).flatMap((mode) => rosterSheetNames(mode));
    this.search = {
      headings: [
        ...[...SETTINGS.key, SETTINGS.value, FROM],
        ...this.shapes.flatMap(({ columns, rowHeading }) => [...columns.keys(), ...(rowHeading ? [rowHeading] : [])]),
        ...sideBySideHeadings(this.shapes).keys(),
        ...groupHeadings(this.shapes),
      ],
      example: [SETTINGS.key[0], SETTINGS.value],
      names: [SETTINGS.name, 'rules', ...this.shapes.flatMap(({ path }) => path)],
      isForOthers: (sheet) =>
        spelt(sheet, rosterSheets) !== undefined && !this.shapes.some(({ key }) => spelt(sheet, [key])),
      claims: (sheet, blocks) => this.claims(sheet, blocks),
      isKey: (text) => spelt(text.split('.')[0], Object.keys(defaults ?? {})) !== undefined,
      isKeyOfValue: (text) => isKeyOfValue(text, defaults),
    };
  }

  read(file: string): Entry[] {
    const notes = new Notes();
    const blocks = blocksIn(file, this.search, notes);
    // The settings come first: they may say that the tables are another game's.
    const settings = blocks
      .filter((block) => this.isSettings(block))
      .flatMap((block) => readSettings(block, this.defaults));
    const { value: meantFor, where } = settings.find(({ path }) => path.join('.') === GAME) ?? {};
    if (where !== undefined && meantFor !== '' && !isCalled(this.game, meantFor))
      refuse(where([]), `these rules are for ${meantFor}, not ${this.game.name}`);

    const tables = blocks.flatMap((block) => {
      if (this.isSettings(block)) return [];
      const parts = jointTables(block, this.shapes) ?? [[whichTable(block, this.shapes, blocks), block]];
      return parts.map(([shape, part]) => readTable(part, shape, isOwnGame(this.game)));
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
  private claims({ name = '' }: Sheet, blocks: readonly Block[]): Claim[] {
    const strength = (text: string, shape: TableShape): number =>
      tableNamed(text, this.shapes) !== shape ? 1 : spelt(text, [shape.key, ...shape.path.slice(-1)]) ? 3 : 2;
    // A schema may have keys with no default.
    const keys = Object.keys({ ...this.defaults, ...Object(this.game.rules.schema).shape });
    const claims = blocks.flatMap((block): Claim[] => {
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
    return isSettings(block) && !this.shapes.some((shape) => shape.columns.has(SETTINGS.value) && isOwn(shape));
  }
}

function refuseRepeats(entries: readonly Entry[], advice: string): void {
  const [given, above] = [new Map<string, Entry>(), new Map<string, Entry>()];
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
