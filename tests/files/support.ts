import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { expect } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { InputError } from '../../sim/base/errors.js';
import { makePlan } from '../../sim/plan/make-plan.js';
import { loadGame } from '../../sim/plan/registry.js';
import { resolveRules } from '../../sim/plan/rules.js';
import { workspace } from '../support/cli.js';
import { beforeEveryFile } from '../support/per-file.js';

/** An empty folder for each test file. */
export let here: ReturnType<typeof workspace>;
beforeEveryFile(() => {
  here = workspace();
});

export const planOf = (request) => makePlan({ seed: 1, ...request });

export async function rulesIn(name, contents, game = undefined) {
  return resolveRules(await loadGame(game), { rules: [here.write(name, contents)] }).rules;
}

/** The message that some work is refused with, less the folder. */
export async function refusalOf(work) {
  const error = await work.then(
    () => 'accepted',
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(InputError);
  return error.message.replaceAll(`${here.folder}/`, '');
}

export const csv = (rows, separator = ',') =>
  rows
    .map(
      (row) =>
        `${row.map((cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(separator)}\n`,
    )
    .join('');

/** A workbook of sheets by name. `edit` changes each sheet's XML, for what the library cannot write. */
export async function workbook(sheets, edit = (xml) => xml, level = 0) {
  const cellOf = (value) => (value instanceof Date ? { value, type: Date, format: 'd-mmm' } : value);
  const list = Object.entries(sheets).map(([sheet, rows]) => ({ sheet, data: rows.map((row) => row.map(cellOf)) }));
  const parts = unzipSync(await writeXlsxFile(list).toBuffer());
  for (const name of Object.keys(parts)) {
    if (/sheet\d+\.xml$/.test(name)) parts[name] = strToU8(edit(strFromU8(parts[name])));
  }
  return zipSync(parts, { level });
}

/** Ways to save the same text. */
export const ENCODINGS = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16': (text) => iconv.encode(text, 'utf-16le', { addBOM: true }),
  'big-endian UTF-16': (text) => iconv.encode(text, 'utf-16be', { addBOM: true }),
  'UTF-16 with no mark': (text) => iconv.encode(text, 'utf-16le'),
  'Windows-1252': (text) => iconv.encode(text, 'windows-1252'),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'accents apart from their letters': (text) => text.normalize('NFD'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
};

const everyCell = (change) => (rows) => csv(rows.map((row) => row.map(change)));
const header = (change) => (rows) => csv([rows[0].map(change), ...rows.slice(1)]);

/** Ways to keep the same table, from its header and rows. */
export const FORMS = {
  ...Object.fromEntries(Object.entries(ENCODINGS).map(([name, save]) => [name, (rows) => save(csv(rows))])),
  semicolons: (rows) => csv(rows, ';'),
  tabs: (rows) => csv(rows, '\t'),
  'a sep= line': (rows) => `sep=~\r\n${csv(rows, '~')}`,
  'decimal commas': (rows) => csv(rows, ';').replace(/(?<=;)\d+(?=[;\n])/g, '$&,0'),
  '3.0 for 3': everyCell((cell) => cell.replace(/^\d+$/, '$&.0')),
  'capital headings': header((cell) => cell.toUpperCase()),
  'columns in reverse': (rows) => csv(rows.map((row) => row.toReversed())),
  'stray spaces': everyCell((cell) => ` ${cell}  `),
  'spaces around separators': (rows) => csv(rows, ' , '),
  'empty rows and columns': (rows) => csv(rows.flatMap((row) => [[], ['', ...row, ''], ['', '', ' ']])),
  'a title': (rows) => `My game\nDraft, 3 March\nVersion,4\n\n${csv(rows)}`,
  comments: (rows) => `# new, 1, 2\n${csv(rows).replace('\n', '\n# old,1,2,3\n')}`,
  'notes columns': (rows) =>
    csv(rows.map((row, place) => [place ? '1' : '#', ...row, place ? 'Two\nlines; "so"' : 'Designer notes'])),
  'a repeated header': (rows) => csv(rows.toSpliced(2, 0, rows[0])),
  'no last line break': (rows) => csv(rows).trimEnd(),
};
