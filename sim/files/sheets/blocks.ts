// Finds the tables on a file's sheets, and their columns by their headings.
import { InputError, refuse } from '../../base/errors.js';
import { type Notes, quoted } from '../../base/notes.js';
import { isMisspelt, isSlipFor, loose, spelt, unknown, wordsOf } from '../../base/suggestions.js';
import { readCsv, readWorkbook } from './read-file.js';
import { filledCells, isSpan, isWorkbook, type Row, type Sheet, type SheetCell, splitSheet, textOf } from './sheet.js';

/** One table on a sheet. */
export interface Block {
  readonly sheet: Sheet;
  /** The lines above its header, the nearest first. */
  readonly titles: readonly string[];
  readonly header: Row;
  readonly rows: Row[];
  /** Those of its file. */
  readonly notes: Notes;
}

/** That a sheet holds one of a reader's tables. Of several sheets that do, the one with the most strength is read. */
export type BlockClaim = readonly [table: string, strength: number];

/** What to look for in a file. */
export interface BlockSearch {
  /** All that a header may say. */
  readonly headings: readonly string[];
  /** A header to show where there is none. */
  readonly example: readonly string[];
  /** What a sheet that is for this reader may be named after. */
  readonly names: readonly string[];
  /** Whether a sheet of this name is for another reader, as a roster is among rules. */
  isForOthers(sheet: string): boolean;
  /** What a sheet with these tables has for this reader. With nothing, it is the designer's other work. */
  claims(sheet: Sheet, blocks: readonly Block[]): BlockClaim[];
  /** Whether a row that starts with this text holds a value, and so cannot be a title. */
  isKey?(text: string): boolean;
  /** Whether it does so even alone in its row, as `timeLimit` does. The key of a table is its title. */
  isKeyOfValue?(text: string): boolean;
}

export const PICK_A_SHEET = '; name the sheet to read, as FILE#Sheet';

const TOTAL = /^((grand )?totals?|sum):?$/i;

export const isTotal = (text: string): boolean => TOTAL.test(text);

const NOTE_WORDS = ['note', 'comment', 'remark'];
const NOTE_NAMES = ['origin', 'source', 'description', 'readme', 'about'];

/** Whether a column or a sheet of this name is only for people to read. */
function isNotes(name: string): boolean {
  return (
    name.startsWith('#') || NOTE_NAMES.includes(loose(name)) || wordsOf(name).some((word) => NOTE_WORDS.includes(word))
  );
}

/** The sheets that may be for a reader: all but the plainly unwanted, or the one that `FILE#Sheet` picks. */
export function sheetsOf(given: string, search: BlockSearch): Sheet[] {
  const { file, sheet: picked } = splitSheet(given);
  if (!isWorkbook(file)) {
    if (picked !== undefined) refuse(given, 'only a workbook has sheets to pick');
    return [readCsv(file, new Set(search.headings.map(loose)))];
  }
  const all = readWorkbook(file);
  if (picked !== undefined) {
    const names = all.map(({ name = '' }) => name);
    const name = spelt(picked, names) ?? refuse(file, unknown('sheet', picked, names));
    return [all[names.indexOf(name)]];
  }
  const sheets = all.filter(({ rows, fault }) => rows.length > 0 || fault !== undefined);
  return sheets.length === 1 ? sheets : sheets.filter((sheet) => isWanted(sheet, search));
}

/** `Pin (with notes)` is a table, but a sheet `Pin notes` that has no header is not. */
function isWanted({ name = '', rows }: Sheet, search: BlockSearch): boolean {
  if (name.startsWith('#') || search.isForOthers(name)) return false;
  if (!isNotes(name)) return true;
  const words = wordsOf(name);
  const isNamed = search.names.some((each) => wordsOf(each).every((word) => words.includes(word)));
  return isNamed && headersAmong(withData(rows), search).size > 0;
}

const isFigure = (cell: SheetCell): boolean =>
  typeof cell === 'object' || /^[-+]?\d[\d\s.,+–-]*$|^\d+ to \d+$/.test(textOf(cell));
const isLone = (row: Row): boolean => filledCells(row).length === 1;
const lineOf = (row: Row): string => filledCells(row).map(textOf).join(' ');

/** A name such as `#1 Contender` is no comment. */
function isComment(row: Row): boolean {
  const first = textOf(filledCells(row)[0]);
  return /^#\s/.test(first) || (first.startsWith('#') && isLone(row));
}

const withData = (rows: readonly Row[]): Row[] => rows.filter((row) => filledCells(row).length > 0 && !isComment(row));

/** A figure, a range or a key that stands alone is a row whose other cells are empty. */
function isTitleLike(row: Row, search: BlockSearch): boolean {
  const [first] = filledCells(row);
  return (
    isComment(row) ||
    (isLone(row) && !isFigure(first) && !isSpan(textOf(first)) && !search.isKeyOfValue?.(textOf(first)))
  );
}

/** A file's tables. Of a workbook's sheets, those that have none for this reader are passed over. */
export function blocksIn(file: string, search: BlockSearch, notes: Notes): Block[] {
  const sheets = sheetsOf(file, search).map((sheet) => ({ sheet, ...layoutOf(sheet, search, notes) }));
  const claims = sheets.map(({ sheet, blocks }) => (sheets.length > 1 ? search.claims(sheet, blocks) : []));
  const isBest = ([table, strength]: BlockClaim): boolean =>
    claims.flat().every((other) => other[0] !== table || other[1] <= strength);
  const ours = sheets.filter((_, place) => sheets.length === 1 || claims[place].some(isBest));
  if (ours.length === 0 && sheets.length > 0) {
    const damaged = sheets.find(({ sheet }) => sheet.rows.length === 0)?.sheet.fault;
    if (damaged !== undefined) throw new InputError(damaged);
    const names = sheets.map(({ sheet }) => quoted(sheet.name ?? '')).join(', ');
    refuse(file, `none of the sheets ${names} has a header row such as "${search.example.join(', ')}"${PICK_A_SHEET}`);
  }
  for (const each of sheets) if (!ours.includes(each)) notes.passedOver('sheet', quoted(each.sheet.name ?? ''));
  return ours.flatMap(({ sheet, blocks, outside }) => {
    if (sheet.fault !== undefined) throw new InputError(sheet.fault);
    if (blocks.length === 0 && outside.some((row) => !isComment(row))) {
      const aside = sheets.length > 1 ? PICK_A_SHEET : '';
      refuse(sheet.where, `there is no header row, such as "${search.example.join(', ')}"${aside}`);
    }
    for (const row of outside) refuseIfData(row, search);
    return blocks;
  });
}

/** The tables on a sheet, one under another, and the rows above the first. */
function layoutOf(sheet: Sheet, search: BlockSearch, notes: Notes): { blocks: Block[]; outside: Row[] } {
  const rows = sheet.rows.filter((row) => filledCells(row).length > 0);
  const found = headersAmong(withData(rows), search);
  const headers = found.size > 0 ? found : new Set(rows.filter((row) => isHeaderWithCount(row, search)).slice(0, 1));
  const blocks: Block[] = [];
  let above: Row[] = [];
  for (const row of rows) {
    if (!headers.has(row)) {
      above.push(row);
      continue;
    }
    const previous = blocks.at(-1);
    const titles = previous === undefined ? above : above.splice(firstTitle(above, sheet, search));
    previous?.rows.push(...above.filter((each) => !isComment(each)));
    above = [];
    const repeatsHeader = previous !== undefined && titles.length === 0 && lineOf(row) === lineOf(previous.header);
    if (!repeatsHeader) blocks.push({ sheet, titles: titles.map(lineOf).reverse(), header: row, rows: [], notes });
  }
  blocks.at(-1)?.rows.push(...above.filter((row) => !isComment(row)));
  return { blocks, outside: blocks.length === 0 ? rows : rows.slice(0, rows.indexOf(blocks[0].header)) };
}

/** A header has no figures, and two known headings. One, even misspelt, will do between a title and a row of figures. */
function headersAmong(rows: readonly Row[], { headings }: BlockSearch): Set<Row> {
  const known = new Set(headings.map(loose));
  const hasFigures = rows.map((row) => row.cells.some(isFigure));
  const words = rows.map((row, place) => (hasFigures[place] ? [] : filledCells(row).map(textOf)));
  const counts = words.map((cells) => cells.filter((cell) => known.has(loose(cell))).length);
  const isLikely = (place: number): boolean =>
    (place === 0 || isLone(rows[place - 1])) &&
    hasFigures[place + 1] &&
    words[place].length > 1 &&
    words[place].some((cell) => headings.some((heading) => isSlipFor(cell, heading)));
  const headers = rows.filter((_, place) => counts[place] > 1 || isLikely(place));
  if (headers.length > 0) return new Set(headers);
  // Failing that, one heading will do, or two beside a column of the designer's that is headed by a year or a date.
  const isNextBest = (row: Row, place: number): boolean =>
    counts[place] > 0 || row.cells.filter((cell) => typeof cell === 'string' && known.has(loose(cell))).length > 1;
  return new Set(rows.filter(isNextBest).slice(0, 1));
}

/** A header whose first column is `# of copies` looks like a comment, but `# name, speed` is one. */
function isHeaderWithCount(row: Row, { headings }: BlockSearch): boolean {
  const isKnown = filledCells(row).map((cell) => spelt(textOf(cell), headings) !== undefined);
  return !isKnown[0] && isKnown.filter(Boolean).length > 1;
}

/** A table's rows but for a last one, `Total`, in which every figure is the sum of those above. */
export function withoutTotal({ notes }: Block, rows: readonly Row[]): readonly Row[] {
  const [last, above] = [rows.at(-1), rows.slice(0, -1)];
  if (last === undefined || above.length < 2 || !TOTAL.test(textOf(filledCells(last)[0]))) return rows;
  const numberOf = (cell: SheetCell | undefined): number => Number.parseFloat(textOf(cell).replace(',', '.'));
  const gaps = last.cells.flatMap((cell, place) => {
    const sum = above.reduce((sofar, { cells }) => sofar + (numberOf(cells[place]) || 0), 0);
    return Number.isNaN(numberOf(cell)) ? [] : Math.abs(sum - numberOf(cell));
  });
  if (gaps.length === 0 || gaps.some((gap) => gap > 1e-6)) return rows;
  notes.passedOver('row', quoted(textOf(filledCells(last)[0])));
  return above;
}

/** Where the next table's titles start among some rows: after an empty row, or else just above its header. */
function firstTitle(rows: readonly Row[], sheet: Sheet, search: BlockSearch): number {
  const start = rows.findLastIndex((row) => !isTitleLike(row, search)) + 1;
  const isGap = (row: Row, step: number): boolean =>
    filledCells(sheet.rows[sheet.rows.indexOf(row) + step]).length === 0;
  const afterGap = rows.findIndex((row, place) => place >= start && isGap(row, -1));
  if (afterGap >= 0) return afterGap;
  const last = rows.at(-1);
  return last === undefined || isGap(last, 1) ? rows.length : Math.max(start, rows.length - 1);
}

function refuseIfData(row: Row, search: BlockSearch): void {
  const cells = filledCells(row);
  if (isTitleLike(row, search)) return;
  if (isLone(row) || isFigure(cells[0]) || cells.filter(isFigure).length > 1 || search.isKey?.(textOf(cells[0])))
    refuse(row.where, 'this row is above the header; move it down, or start it with "# " if it is a title');
}

/** By heading, the key that it stands for. */
export type Headings = ReadonlyMap<string, string>;

/** The key of a column that is known, but not read. */
export const IGNORED = '(ignored)';

export const ownHeadings = (keys: readonly string[]): [string, string][] => keys.map((key) => [key, key]);

/** The key that a heading stands for. Words in brackets after it, as in `Speed (0-4)`, are a note. */
export function keyOf(heading: SheetCell | undefined, headings: Headings): string | undefined {
  const valid = [...headings.keys()];
  const text = textOf(heading);
  const found = text.startsWith('#') ? undefined : (spelt(text, valid) ?? spelt(text.replace(/\(.*\)$/, ''), valid));
  return found === undefined ? undefined : headings.get(found);
}

/** The headings of the columns that are the designer's own, and not merely notes. */
export function otherHeadings({ header }: Block, headings: Headings): string[] {
  return filledCells(header)
    .map(textOf)
    .filter((heading) => keyOf(heading, headings) === undefined && !isNotes(heading));
}

/** A column whose heading is not known. */
export interface OtherColumn {
  readonly place: number;
  readonly heading: string;
}

/** A table's columns by their keys. Any other is passed over, unless it is a misspelling of one that is missing. */
export class Columns {
  private readonly places = new Map<string, number>();

  /** `spare` may give a key to one of the columns that `headings` does not know. */
  constructor(
    block: Block,
    headings: Headings,
    spare?: (others: readonly OtherColumn[], taken: Columns) => readonly [key: string, place: number] | undefined,
  ) {
    const { header, rows } = block;
    const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header.cells.length);
    const others: OtherColumn[] = [];
    for (let place = 0; place < width; place++) {
      const heading = textOf(header.cells[place]);
      const key = keyOf(heading, headings);
      if (key === IGNORED || (key === undefined && isNotes(heading))) continue;
      if (key !== undefined && this.has(key)) refuse(header.where, `two columns are headed "${heading}"`);
      if (key !== undefined) this.places.set(key, place);
      else if (heading !== '' || rows.some(({ cells }) => (cells[place] ?? '') !== '')) others.push({ place, heading });
    }
    const taken = spare?.(others, this);
    if (taken !== undefined) this.places.set(...taken);
    for (const other of others) if (other.place !== taken?.[1]) this.passOver(block, headings, other);
  }

  has(key: string): boolean {
    return this.places.has(key);
  }

  cell({ cells }: Row, key: string): SheetCell {
    return cells[this.places.get(key) ?? -1] ?? '';
  }

  /** Whether a row has more than notes. */
  isUsed(row: Row): boolean {
    return [...this.places.keys()].some((key) => this.cell(row, key) !== '');
  }

  private passOver({ header, rows, notes }: Block, headings: Headings, { place, heading }: OtherColumn): void {
    const bare = heading.replace(/\(.*\)$/, '');
    const [meant] =
      [...headings].find(([each, key]) => key !== IGNORED && !this.has(key) && isMisspelt(bare, each)) ?? [];
    if (meant !== undefined)
      refuse(header.where, `unknown column ${quoted(heading)}; did you mean "${meant}"? If not, start it with #`);
    // A spreadsheet makes all its rows as long. A longer one has a separator in some text, which shifts its cells.
    const isShifted = ({ cells }: Row): boolean => cells.length > header.cells.length && (cells[place] ?? '') !== '';
    const shifted = heading === '' ? rows.find(isShifted) : undefined;
    if (shifted !== undefined) refuseStray(shifted, place);
    notes.passedOver('column', heading === '' ? `${place + 1} (no heading)` : quoted(heading));
  }
}

function refuseStray({ cells, where }: Row, place: number): never {
  const advice = 'give the column one, or put text that has a separator in double quotes';
  return refuse(where, `${quoted(textOf(cells[place]))} is in column ${place + 1}, which has no heading; ${advice}`);
}
