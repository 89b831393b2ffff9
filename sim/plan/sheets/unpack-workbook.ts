import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { LIMITS } from '../limits.js';
import { withCommas } from '../numbers.js';
import { columnNumber, fillMerged, withFaultsAsText } from './as-shown.js';
import { type Cell, checkSize, refuse, type Sheet, tidy } from './sheet.js';

const MOST = LIMITS.workbook;
const WORKSHEET = /worksheets\/[^/]+\.xml$/;
const FILLED_CELL = /<c r="([A-Z]+)(\d+)"[^<>]*><(?:f|v|is)\b/g;

export async function unpackWorkbook(file: string, bytes: Uint8Array): Promise<Sheet[]> {
  const parts = partsOf(file, bytes);
  const sheets = await readXlsxFile(zipSync(parts, { level: 0 }).buffer as ArrayBuffer);
  return sheets.map(({ sheet: name, data }, place) => {
    const where = `${file}, sheet "${name}"`;
    checkSize(where, data.length, data[0]?.length ?? 0);
    fillMerged(data, sheetXml(parts, place));
    const rows = data.map((cells, row) => ({ cells: cells.map(cellOf), where: `${where}, row ${row + 1}` }));
    return { file, name, where, rows };
  });
}

/** The XML parts. Each is unpacked no further than the size that it declares. */
function partsOf(file: string, bytes: Uint8Array): Record<string, Uint8Array> {
  let [size, sheets] = [0, 0];
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.xml(\.rels)?$/.test(name)) return false;
      size += originalSize;
      if (size > MOST.unpackedBytes) refuse(file, `it unpacks to over ${withCommas(MOST.unpackedBytes)} bytes`);
      if (WORKSHEET.test(name) && ++sheets > MOST.sheets) refuse(file, `it has over ${MOST.sheets} sheets`);
      return true;
    },
  });
  for (const name of Object.keys(parts).filter((each) => WORKSHEET.test(each))) {
    const xml = strFromU8(parts[name]);
    checkExtent(file, xml);
    parts[name] = strToU8(withFaultsAsText(xml));
  }
  return parts;
}

/** The library pads a sheet out to its farthest cell, which may be billions of cells away. */
function checkExtent(file: string, xml: string): void {
  for (const [, letters, row] of xml.matchAll(FILLED_CELL)) {
    checkSize(`${file}, cell ${letters}${row}`, Number(row), columnNumber(letters));
  }
}

/** The workbook lists its sheets by ids, for which another part gives the files. */
function sheetXml(parts: Record<string, Uint8Array>, place: number): string {
  const text = (name: string): string => strFromU8(parts[name] ?? new Uint8Array());
  const ids = [...text('xl/workbook.xml').matchAll(/<sheet [^<>]*:id="([^"]+)"/g)].map(([, id]) => id);
  const links = text('xl/_rels/workbook.xml.rels').split('<');
  const [path] = links.find((link) => link.includes(`Id="${ids[place]}"`))?.match(/worksheets\/[^"]+/) ?? [];
  return text(`xl/${path}`);
}

function cellOf(value: unknown): Cell {
  if (value instanceof Date) return { date: value.toJSON()?.slice(0, 10) ?? 'out of range' };
  if (typeof value === 'boolean') return value;
  if (typeof value !== 'number') return tidy(String(value ?? ''));
  // A formula may leave 2.9999999999999996 where the sheet shows 3.
  const shown = Number(value.toPrecision(15));
  return Number.isInteger(shown) && !Number.isInteger(value) ? shown : value;
}
