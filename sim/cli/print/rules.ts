import { originOf, type RulesSheet, type RulesTable, tablesIn } from '../../analysis/rules-sheet.js';
import type { RuleValue } from '../../plan/origins.js';
import { describeChange } from './report.js';
import { bold, dim, lines, paragraphs, section, table, yellow } from './style.js';

const shown = ({ value, origin }: RuleValue): string => {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return origin === 'changed' ? yellow(text) : text;
};

export function printRules(sheet: RulesSheet): string {
  if (sheet.values.length === 0) return `${sheet.title} has no "rules"; add them for numbers to change with --set.`;
  const tables = tablesIn(sheet.rules);
  const byKey = new Map(sheet.values.map((value) => [value.key, value]));
  const single = sheet.values.filter(({ key }) => !tables.some((each) => key.startsWith(`${each.key}.`)));
  return paragraphs(
    lines(
      bold(`${sheet.title}: the rules in force`),
      `A value is "stated" by the game's author, "ours" if we made it up, or "changed" by you.`,
      sheet.caveat,
    ),
    table(
      'lll',
      ['Key', 'Value', 'Origin'],
      single.map((value) => [value.key, shown(value), value.origin]),
    ),
    ...tables.map((each) => section(each.key, printTable(each, byKey))),
    section(
      'Changed',
      table(
        'll',
        undefined,
        sheet.changes.map((change) => [describeChange(change), dim(`by ${change.source}`)]),
      ),
    ),
    tables.length > 0 ? dim(`A cell's key is table.row.column, as in ${exampleKey(tables[0])}.`) : undefined,
  );
}

function exampleKey({ key, rows, columns }: RulesTable): string {
  return `${key}.${rows[0]}.${columns[0]}`;
}

function printTable({ key, rows, columns }: RulesTable, byKey: ReadonlyMap<string, RuleValue>): string {
  const body = rows.map((row) => {
    const cells = columns.map((column) => byKey.get(`${key}.${row}.${column}`) as RuleValue);
    return [row, ...cells.map(shown), originOf(cells)];
  });
  return table('l'.repeat(columns.length + 2), ['', ...columns, 'Origin'], body);
}
