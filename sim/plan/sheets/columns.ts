import { spelt } from '../spelling.js';
import { unknown } from '../suggest.js';
import { type Block, isNotes, isSlipFor } from './blocks.js';
import { type Cell, type Row, refuse, textOf } from './sheet.js';

/** By heading, the key that it stands for. */
export type Headings = ReadonlyMap<string, string>;

/** The key of a column that is known, but not read. */
export const IGNORED = '(ignored)';

export const ownHeadings = (keys: readonly string[]): [string, string][] => keys.map((key) => [key, key]);

/** The key that a heading stands for. Words in brackets after it, as in `Speed (0-4)`, are a note. */
export function keyOf(heading: Cell | undefined, headings: Headings): string | undefined {
  const valid = [...headings.keys()];
  const text = textOf(heading);
  const found = text.startsWith('#') ? undefined : (spelt(text, valid) ?? spelt(text.replace(/\(.*\)$/, ''), valid));
  return found === undefined ? undefined : headings.get(found);
}

/** A table's columns by their keys. Notes are left out, and any other column that is not known is refused. */
export class Columns {
  private readonly places = new Map<string, number>();

  /** `spare` gives the key, if it has one left, of a column that `headings` does not know. */
  constructor(
    { header, rows }: Block,
    headings: Headings,
    spare?: (heading: string, taken: Columns) => string | undefined,
  ) {
    const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header.cells.length);
    const others: number[] = [];
    for (let place = 0; place < width; place++) {
      const key = keyOf(header.cells[place], headings);
      if (key === IGNORED) continue;
      if (key === undefined) others.push(place);
      else if (this.has(key)) refuse(header.where, `two columns are headed "${textOf(header.cells[place])}"`);
      else this.places.set(key, place);
    }
    for (const place of others) {
      const heading = textOf(header.cells[place]);
      const used = rows.find(({ cells }) => (cells[place] ?? '') !== '');
      if (isNotes(heading) || (heading === '' && used === undefined)) continue;
      const key = spare?.(heading, this);
      if (key !== undefined) this.places.set(key, place);
      else if (used !== undefined && heading === '') refuseStray(used, place);
      else refuse(header.where, `${unknown('column', heading, this.suggestions(headings, heading))}${NOTES_ADVICE}`);
    }
  }

  has(key: string): boolean {
    return this.places.has(key);
  }

  cell({ cells }: Row, key: string): Cell {
    return cells[this.places.get(key) ?? -1] ?? '';
  }

  /** Whether a row has more than notes. */
  isUsed(row: Row): boolean {
    return [...this.places.keys()].some((key) => this.cell(row, key) !== '');
  }

  /** One heading for each key, and a second only if the slip is in that. */
  private suggestions(headings: Headings, written: string): string[] {
    const pairs = [...headings];
    const isFirst = (key: string, place: number): boolean => pairs.findIndex(([, each]) => each === key) === place;
    return pairs
      .filter(([heading, key], place) => isFirst(key, place) || isSlipFor(written, heading))
      .map(([heading]) => heading);
  }
}

const NOTES_ADVICE = ' (to keep a column of your own, start its heading with #)';

function refuseStray({ cells, where }: Row, place: number): never {
  const advice = 'give the column one, or put text that has a separator in double quotes';
  return refuse(where, `"${textOf(cells[place])}" is in column ${place + 1}, which has no heading; ${advice}`);
}
