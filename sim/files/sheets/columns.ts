import { quoted } from '../../base/notes.js';
import { isMisspelt, spelt } from '../../base/suggestions.js';
import { type Block, isNotes } from './blocks.js';
import { filledCells, type Row, refuse, type SheetCell, textOf } from './sheet.js';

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
