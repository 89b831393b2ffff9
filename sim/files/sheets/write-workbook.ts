import type { Cell } from 'write-excel-file/node';
import writeXlsxFile from 'write-excel-file/node';
import { cellText, type WrittenCell, type WrittenTable, type WrittenTables } from './write-tables.js';

const LONGEST_SHEET_NAME = 31;
const WIDTHS = { least: 8, most: 48, margin: 2 };

/** The format "Text", in which what is typed over a range stays a range. */
const asText = (value: string): Cell & object => ({ value, type: String, format: '@' });

function cellOf(cell: WrittenCell): Cell {
  if (typeof cell === 'number') return { value: cell, type: Number };
  return cell === '' ? null : asText(cellText(cell));
}

function widthsOf({ header, rows }: WrittenTable): { width: number }[] {
  return header.map((heading, column) => {
    const longest = rows.reduce((most, row) => Math.max(most, cellText(row[column]).length), heading.length);
    return { width: Math.min(Math.max(longest + WIDTHS.margin, WIDTHS.least), WIDTHS.most) };
  });
}

/** A sheet for each table, with the comments on the first. A name that no sheet can have becomes a title. */
export function asWorkbook({ comments, tables }: WrittenTables): Promise<Buffer> {
  const sheets = tables.map((table, place) => {
    const { name, header, rows } = table;
    const isTaken = tables.slice(0, place).some((other) => other.name.toLowerCase() === name.toLowerCase());
    const fits = name.length <= LONGEST_SHEET_NAME && /^[\p{L}\p{N}. _-]+$/u.test(name) && !isTaken;
    const top = [
      ...(fits ? [] : [[asText(name)]]),
      header.map((heading) => ({ ...asText(heading), fontWeight: 'bold' as const, backgroundColor: '#E8E8E8' })),
    ];
    const foot = comments.map((comment) => [{ value: `# ${comment}`, type: String, textColor: '#666666' }]);
    return {
      sheet: fits ? name : `Sheet${place + 1}`,
      data: [...top, ...rows.map((row) => row.map(cellOf)), ...(place === 0 ? [[], ...foot] : [])],
      columns: widthsOf(table),
      stickyRowsCount: top.length,
    };
  });
  return writeXlsxFile(sheets).toBuffer();
}
