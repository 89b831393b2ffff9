// Rows that pick a key of the rules, and give it one value or a range. Each stands for a line, `KEY=VALUES`.
import type { ComponentChildren, VNode } from 'preact';
import { orNothing } from '../../../sim/base/errors.js';
import { groupBy } from '../../../sim/base/key-paths.js';
import type { RulesTable } from '../../../sim/catalogue/rules.js';
import type { Origin, RuleValue } from '../../../sim/plan/rules.js';
import { valueName } from '../../../sim/reports/shown-names.js';
import { WHOSE } from '../../../sim/studies/tune/result.js';
import type { FieldKey } from '../../page-words.js';
import { Button, Chips, Select, TextField } from '../parts/fields.js';
import { keyInWords, valueText } from '../words.js';
import { Fault } from './faults.js';
import { type Change, RemoveRow } from './inputs.js';

export interface Key {
  readonly key: string;
  /** The heading that it is listed under. */
  readonly group: string;
  /** Its value now or, if it has no one value, a likely one. */
  readonly value: unknown;
  readonly origin?: Origin;
  /** The values to offer at first, if not those around its own. */
  readonly range?: string;
  /** All that it can be, if it is text. */
  readonly choices?: readonly string[];
}

export interface Keys {
  readonly singles: readonly Key[];
  readonly tables: readonly RulesTable[];
  readonly cells: ReadonlyMap<string, RuleValue>;
}

const tableOf = (tables: readonly RulesTable[], key: string): RulesTable | undefined =>
  tables.find((table) => key.startsWith(`${table.key}.`));

export function rulesKeys(
  { values, tables }: { values: readonly RuleValue[]; tables: readonly RulesTable[] },
  others: readonly Key[] = [],
): Keys {
  const singles = values
    .filter(({ key }) => tableOf(tables, key) === undefined)
    .map((each) => ({ ...each, group: each.key.includes('.') ? each.key.split('.')[0] : 'General' }));
  return { singles: [...singles, ...others], tables, cells: new Map(values.map((each) => [each.key, each])) };
}

const EVERY_ROW = '*';
/** While a range is being typed, its ends are kept apart, as `1.` and `.5` could not be. */
const TO = ' .. ';

/** A line as it is sent. */
export const settled = (line: string): string =>
  line.replace(new RegExp(`(?<==[^"]*)${TO.replaceAll('.', '\\.')}`), '..');

export const splitLine = (line: string): [key: string, values: string] =>
  line.includes('=') ? [line.slice(0, line.indexOf('=')), line.slice(line.indexOf('=') + 1)] : [line, ''];

/** Text is kept in quotes, so that `12` or `no` stays text. */
export const unquoted = (setting: string): string => orNothing(() => String(JSON.parse(setting))) ?? setting;

function placeIn(table: RulesTable, key: string): { row: string; column: string } {
  const column = table.columns.find((each) => key.endsWith(`.${each}`)) ?? '';
  return { row: key.slice(table.key.length + 1, column === '' ? undefined : -column.length - 1), column };
}

function describe({ singles, tables, cells }: Keys, key: string): Key | undefined {
  const table = tableOf(tables, key);
  if (table === undefined) return singles.find((each) => each.key === key);
  const { row, column } = placeIn(table, key);
  const inColumn = table.rows.map((each) => cells.get(`${table.key}.${each}.${column}`)?.value);
  const choices = [...new Set(inColumn.filter((value) => typeof value === 'string'))];
  const cell =
    row === EVERY_ROW
      ? { value: inColumn[0], ...(typeof inColumn[0] === 'number' && { range: '±1' }) }
      : cells.get(key);
  return cell && { ...cell, key, group: table.key, choices };
}

function firstRange({ value, range, choices = [] }: Key): string {
  if (range !== undefined) return range;
  if (typeof value === 'boolean') return 'false,true';
  if (typeof value !== 'number')
    return (choices.length > 1 ? choices.slice(0, 5) : [value]).map((each) => JSON.stringify(each)).join(',');
  const step = Number.isInteger(value)
    ? Math.max(1, Math.round(Math.abs(value) / 10))
    : Number((Math.abs(value) / 10).toPrecision(1));
  const [from, to] = [value >= 0 && value <= 5 * step && step === 1 ? 0 : value - 2 * step, value + 2 * step].map(
    (end) => Number(end.toPrecision(12)),
  );
  return `${from}..${to}${step === 1 ? '' : `:${step}`}`;
}

interface KeyRowsProps {
  readonly of: FieldKey;
  /** What one row is called. */
  readonly noun: string;
  readonly keys: Keys;
  /** Whether a key takes several values; and if `everyRow`, whether a whole column may. */
  readonly ranges?: 'plain' | 'everyRow';
  readonly most?: number;
  readonly lines: readonly string[];
  onChange: Change<readonly string[]>;
  /** More controls, beside the one that adds a row. */
  readonly children?: ComponentChildren;
}

export function KeyRows(props: KeyRowsProps): VNode {
  const { of, noun, keys, ranges, most = Infinity, lines, onChange, children } = props;
  const lineFor = (key: string): string => {
    const found = describe(keys, key);
    return `${key}=${found === undefined ? '' : ranges ? firstRange(found) : JSON.stringify(found.value)}`;
  };
  const firstKeyOf = (picked: string): string => {
    const table = keys.tables.find(({ key }) => key === picked);
    if (table === undefined) return picked;
    const numeric = table.columns.find(
      (column) => typeof keys.cells.get(`${table.key}.${table.rows[0]}.${column}`)?.value === 'number',
    );
    return [table.key, ranges === 'everyRow' ? EVERY_ROW : table.rows[0], numeric ?? table.columns[0]].join('.');
  };
  return (
    <>
      {lines.map((line, place) => {
        const [key, values] = splitLine(line);
        const name = `${noun} ${place + 1}`;
        const rekey = (other: string): void => onChange(lines.with(place, lineFor(other)));
        const set: Change<string> = (text, typingIn) =>
          onChange(lines.with(place, `${key}=${text}`), typingIn && `${of} ${place} ${typingIn}`);
        const found = describe(keys, key);
        return (
          <fieldset key={place} class="row" aria-label={name}>
            <div class="controls">
              <KeySelect
                label="Value"
                keys={keys}
                value={tableOf(keys.tables, key)?.key ?? key}
                onChange={(picked) => rekey(firstKeyOf(picked))}
              />
              <CellSelects keys={keys} value={key} everyRow={ranges === 'everyRow'} onChange={rekey} />
              {ranges ? (
                <RangeFields of={found} text={values} onChange={set} />
              ) : (
                <ValueField of={found} text={values} onChange={set} />
              )}
              {found?.origin && (
                <span class="hint now">{`now ${valueText(found.value)} (${WHOSE[found.origin]})`}</span>
              )}
              <RemoveRow name={name} onClick={() => onChange(lines.toSpliced(place, 1))} />
            </div>
            <Fault of={of} line={place} />
          </fieldset>
        );
      })}
      <Fault of={of} />
      <div class="controls">
        {lines.length < most && (
          <div class="bare">
            <KeySelect
              label={`Add a ${noun}`}
              none={`Add a ${noun}…`}
              keys={keys}
              value=""
              onChange={(picked) => onChange([...lines, lineFor(firstKeyOf(picked))])}
            />
          </div>
        )}
        {lines.length > 1 && (
          <Button text="Remove all" aria-label={`Remove every ${noun}`} onClick={() => onChange([])} />
        )}
        {children}
      </div>
    </>
  );
}

interface SelectsProps {
  readonly keys: Keys;
  readonly value: string;
  onChange(key: string): void;
}

function KeySelect({
  label,
  none,
  keys: { singles, tables },
  value,
  onChange,
}: SelectsProps & { label: string; none?: string }): VNode {
  const all = [...tables.map(({ key }) => ({ key, group: 'Tables' })), ...singles];
  const groups = [...groupBy(all, ({ group }) => group)].map(
    ([group, keys]) => [keyInWords(group), keys.map(({ key }) => [key, keyInWords(key)] as const)] as const,
  );
  const stray = value !== '' && !all.some(({ key }) => key === value);
  return (
    <Select
      label={label}
      none={none}
      value={value}
      choices={stray ? [value] : []}
      groups={groups}
      onChange={onChange}
    />
  );
}

function CellSelects({ keys, value, everyRow, onChange }: SelectsProps & { everyRow: boolean }): VNode | null {
  const table = tableOf(keys.tables, value);
  if (table === undefined) return null;
  const { row, column } = placeIn(table, value);
  const rows = [
    ...(everyRow ? [[EVERY_ROW, 'Every row'] as const] : []),
    ...new Set([...table.rows, row].filter((each) => each !== EVERY_ROW)),
  ];
  return (
    <>
      <Select
        label="Row"
        value={row}
        choices={rows}
        onChange={(picked) => onChange([table.key, picked, column || table.columns[0]].join('.'))}
      />
      <Select
        label="Column"
        value={column}
        none={column === '' ? 'The whole row' : undefined}
        choices={table.columns}
        onChange={(picked) => onChange([table.key, row, picked].join('.'))}
      />
    </>
  );
}

interface ValuesProps {
  readonly of: Key | undefined;
  readonly text: string;
  onChange: Change<string>;
}

function ValueField({ of, text, onChange }: ValuesProps): VNode {
  if (typeof of?.value === 'boolean')
    return (
      <Select
        label="Becomes"
        value={text}
        choices={[
          ['true', 'Yes'],
          ['false', 'No'],
        ]}
        onChange={onChange}
      />
    );
  const isText = typeof of?.value === 'string';
  return (
    <TextField
      label="Becomes"
      value={isText ? unquoted(text) : text}
      onChange={(typed) => onChange(isText ? JSON.stringify(typed) : typed, 'value')}
    />
  );
}

function RangeFields({ of, text, onChange }: ValuesProps): VNode {
  const field = (label: string, value: string, write: (typed: string) => string, hint?: string): VNode => (
    <TextField label={label} value={value} hint={hint} onChange={(typed) => onChange(write(typed), label)} />
  );
  if (typeof of?.value === 'boolean') return <span class="hint now">Yes and no</span>;
  if (text.startsWith('±')) return field('Up or down by', text.slice(1), (reach) => `±${reach}`);
  const [, from, to, step = ''] =
    (text.includes(TO) ? /^(.*?) \.\. ([^:]*)(?::(.*))?$/ : /^([\d.-]*?)\.\.([\d.-]*)(?::([\d.]*))?$/).exec(text) ?? [];
  if (from !== undefined) {
    const write = (...[low, high, by]: string[]): string => `${low}${TO}${high}${by === '' ? '' : `:${by}`}`;
    return (
      <>
        {field('From', from, (typed) => write(typed, to, step))}
        {field('To', to, (typed) => write(from, typed, step))}
        {field('In steps of', step, (typed) => write(from, to, typed), '1')}
      </>
    );
  }
  const picked = orNothing((): string[] => JSON.parse(`[${text}]`));
  if (picked === undefined || (of?.choices?.length ?? 0) < 2)
    return field('Values, with commas', text, (typed) => typed);
  return (
    <Chips
      label="Values"
      choices={(of?.choices ?? []).map((each) => [each, valueName(each)] as const)}
      value={picked}
      onChange={(values) => onChange(JSON.stringify(values).slice(1, -1))}
    />
  );
}
