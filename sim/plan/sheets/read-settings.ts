import { LIMITS } from '../limits.js';
import { withCommas } from '../numbers.js';
import { isSlipFor, spelt } from '../spelling.js';
import { unknown } from '../suggest.js';
import { isMapValue, valueAt } from '../trees.js';
import type { Block } from './blocks.js';
import { exampleAmong, textIn, valueIn } from './cells.js';
import { Columns, keyOf } from './columns.js';
import type { Entry } from './read-table.js';
import { refuse, textOf } from './sheet.js';
import { SETTINGS } from './table-shapes.js';

const HEADINGS = new Map([...SETTINGS.key.map((heading) => [heading, 'key'] as const), [SETTINGS.value, 'value']]);

export function isSettings({ header }: Block): boolean {
  const has = (heading: string): boolean => header.cells.some((cell) => spelt(textOf(cell), [heading]));
  const hasNearly = (heading: string): boolean => header.cells.some((cell) => isSlipFor(textOf(cell), heading));
  return SETTINGS.key.some(has) && hasNearly(SETTINGS.value);
}

/** Whether any setting has one of these keys, even misspelt. A card printer has settings too. */
export function hasKeyOf({ header, rows }: Block, keys: readonly string[]): boolean {
  const place = header.cells.findIndex((cell) => keyOf(cell, HEADINGS) === 'key');
  const isOurs = (written: string): boolean => keys.some((key) => isSlipFor(written, key));
  return rows.some(({ cells }) => isOurs(textOf(cells[place]).split('.')[0]));
}

/** A row for each value, under its dotted key as for `--set`. `defaults` gives the keys' spelling and the values' kinds. */
export function readSettings(block: Block, defaults: unknown): Entry[] {
  const columns = new Columns(block, HEADINGS);
  const most = LIMITS.table.settings;
  if (block.rows.length > most) refuse(block.rows[most].where, `there are over ${withCommas(most)} settings`);
  return block.rows
    .filter((row) => columns.isUsed(row))
    .map((row) => {
      const { where } = row;
      const written = textIn(columns.cell(row, 'key'), 'the key', where).split('.');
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
export function isKeyOfValue(text: string, defaults: unknown): boolean {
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
