import { InputError } from '../../base/errors.js';
import { isMapValue, type Tree, valueAt } from '../../base/key-paths.js';
import { originOf } from '../../catalogue/rules.js';
import type { RuleValue } from '../../plan/origins.js';
import { valueIn } from './sheet.js';
import { FROM, risesInWholes, SETTINGS, type TableShape } from './table-shapes.js';
import { cellText, type WrittenCell, type WrittenTable } from './write-tables.js';

interface RulesToWrite {
  readonly game: string;
  readonly rules: unknown;
  readonly defaults: unknown;
  readonly shapes: readonly TableShape[];
  readonly values: readonly RuleValue[];
}

const ORIGIN = 'origin';

/** The settings, then each table that the rules in force still have the shape of. */
export function rulesTables({ game, rules, defaults, shapes, values }: RulesToWrite): WrittenTable[] {
  const originAt = (key: string): string => originOf(values.filter((value) => `${value.key}.`.startsWith(`${key}.`)));
  const kept = shapes.filter((shape) => isWorthATable(shape) && fits(valueAt(rules, shape.path), shape));

  function settingsAt(node: unknown, path: readonly string[]): WrittenCell[][] {
    const key = path.join('.');
    if (kept.some((shape) => shape.key === key)) return [];
    const keys = isMapValue(node) ? Object.keys(node) : [];
    if (path.length === 0 || (keys.length > 0 && keys.every((each) => /^[^.\s]([^.]*[^.\s])?$/.test(each))))
      return keys.flatMap((each) => settingsAt(valueAt(node, [each]), [...path, each]));
    return [[key, cellFor(node, valueAt(defaults, path)), originAt(key)]];
  }

  const settings = {
    name: SETTINGS.name,
    untitled: true,
    header: [SETTINGS.key[0], SETTINGS.value, ORIGIN],
    rows: [['game', game, ''], ...settingsAt(rules, [])],
  };
  return [settings, ...kept.map((shape) => tableOf(valueAt(rules, shape.path) as Tree, shape, originAt))];
}

/** Two values by name read better as two settings. */
const isWorthATable = ({ kind, rows, columns }: TableShape): boolean =>
  kind !== 'named' || rows.length * columns.size > 2;

function fits(table: unknown, { columns, kind }: TableShape): boolean {
  const rows = Object.values(table ?? {});
  const keys = `${[...columns.keys(), ...(kind === 'bands' ? [FROM] : [])].sort()}`;
  const isRow = (row: unknown): boolean => isMapValue(row) && `${Object.keys(row).sort()}` === keys;
  return (
    rows.length > 0 && rows.every(isRow) && (kind !== 'bands' || risesInWholes(rows.map((row) => valueAt(row, [FROM]))))
  );
}

function tableOf(table: Tree, shape: TableShape, originAt: (key: string) => string): WrittenTable {
  const { key, kind, rowHeading, columns } = shape;
  const rows = Object.entries(table as Record<string, Tree>);
  if (kind === 'rolls') rows.sort(([a], [b]) => Number(a) - Number(b));
  const labelOf = (place: number): WrittenCell[] => {
    const [name, row] = rows[place];
    if (kind === 'list') return [];
    // A roll is text, so that a range typed over it stays one.
    if (kind !== 'bands') return [name];
    const next = rows[place + 1]?.[1][FROM] as number | undefined;
    return [{ low: row[FROM] as number, high: next === undefined ? undefined : next - 1 }];
  };
  return {
    name: key,
    header: [
      ...(rowHeading === undefined ? [] : [rowHeading]),
      ...columns.keys(),
      columns.has(ORIGIN) ? `# ${ORIGIN}` : ORIGIN,
    ],
    rows: rows.map(([name, row], place) => [
      ...labelOf(place),
      ...[...columns].map(([column, example]) => cellFor(row[column], example)),
      originAt(`${key}.${name}`),
    ]),
  };
}

/** A value as a person would type it, if that reads back the same, and otherwise as JSON. */
function cellFor(value: unknown, example: unknown): WrittenCell {
  const json = JSON.stringify(value);
  const plain = Array.isArray(value) ? value.map((item) => cellText(item ?? '')).join(', ') : value;
  if (typeof plain === 'object') return json;
  try {
    return JSON.stringify(valueIn(cellText(plain as WrittenCell), example, '', '')) === json
      ? (plain as WrittenCell)
      : json;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return typeof example === 'string' ? (plain as WrittenCell) : json;
  }
}
