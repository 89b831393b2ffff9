// The rules as a sheet whose values can be typed over.

import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy } from '../../../../sim/base/key-paths.js';
import type { Origin, RuleValue } from '../../../../sim/plan/rules.js';
import type { Data } from '../../api.js';
import { Fault } from '../../forms/faults.js';
import type { Change } from '../../forms/inputs.js';
import { unquoted } from '../../forms/keys.js';
import { Table } from '../../parts/table.js';
import { keyInWords, partInWords } from '../../words.js';

/** By rules key, the value as `--set` takes it. */
export type Edits = ReadonlyMap<string, string>;

export const ORIGINS: Readonly<Record<Origin, string>> = {
  stated: "the author's",
  ours: 'ours',
  changed: 'changed by you',
};

interface EditorProps {
  /** The rules without the edits, and with as many of them as could be made. */
  readonly start: Data<'rules'>;
  readonly sheet: Data<'rules'>;
  readonly edits: Edits;
  onEdit: Change<Edits>;
}

export function RulesEditor({ start, sheet, edits, onEdit }: EditorProps): VNode {
  const { tables, values } = sheet;
  const byKey = new Map(values.map((value) => [value.key, value]));
  const atStart = new Map(start.values.map((value) => [value.key, value]));
  const cell = (key: string): VNode => {
    // Within a table that a file has replaced, the starting value is no longer what an unedited cell would have.
    const isReplaced = [...edits.keys()].some((edited) => key.startsWith(`${edited}.`));
    const rule = (isReplaced ? undefined : atStart.get(key)) ?? (byKey.get(key) as RuleValue);
    const change = (setting: string): void => {
      const next = new Map(edits).set(key, setting);
      if ((setting === JSON.stringify(rule.value) && !isReplaced) || setting === '') next.delete(key);
      onEdit(next, typeof rule.value === 'boolean' ? undefined : key);
    };
    const line = [...edits.keys()].indexOf(key);
    return (
      <Fragment key={key}>
        <Cell rule={rule} edit={edits.get(key)} onChange={change} />
        {line >= 0 && <Fault of="set" line={line} />}
      </Fragment>
    );
  };
  // Values outside the tables are grouped by their first key.
  const singles = [...byKey.keys()].filter((key) => !tables.some((table) => key.startsWith(`${table.key}.`)));
  const groups = groupBy(singles, (key) => (key.includes('.') ? key.split('.')[0] : ''));
  const named = [...groups.keys()].filter(Boolean);

  const settings = (group: string): VNode => (
    <section key={group} class={group === '' ? 'card general' : 'card'}>
      <h2>{keyInWords(group) || 'General'}</h2>
      <dl class="settings">
        {groups.get(group)?.map((key) => (
          <div key={key}>
            <dt title={key}>{keyInWords(group === '' ? key : key.slice(group.length + 1))}</dt>
            <dd>{cell(key)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );

  return (
    <>
      {groups.has('') && settings('')}
      {named.length > 0 && <div class="columns">{named.map(settings)}</div>}
      <div class="rule-tables">
        {tables.map(({ key, rows, columns }) => (
          <section
            key={key}
            class={columns.length > 6 || sheet.cardLists?.some((list) => list.key === key) ? 'card wide' : 'card'}
          >
            <h2>{keyInWords(key)}</h2>
            <Table
              head={['', ...columns.map(partInWords)]}
              rows={rows.map((row) => [partInWords(row), ...columns.map((column) => cell(`${key}.${row}.${column}`))])}
            />
          </section>
        ))}
      </div>
    </>
  );
}

const LONGEST_LINE = 48;

function Cell(props: { rule: RuleValue; edit: string | undefined; onChange(setting: string): void }): VNode {
  const { rule, edit, onChange } = props;
  const isText = typeof rule.value === 'string';
  const setting = edit ?? JSON.stringify(rule.value);
  const shown = isText ? unquoted(setting) : setting;
  // What is being typed outlasts a redraw, and may be empty for a moment.
  const [typed, setTyped] = useState<string>();
  const origin = edit === undefined ? rule.origin : 'changed';
  const common = {
    name: rule.key,
    'aria-label': `${rule.key} (${ORIGINS[origin]})`,
    title: `${rule.key}: ${ORIGINS[origin]}`,
  };
  if (typeof rule.value === 'boolean') {
    return (
      <label class={`rule ${origin}`}>
        <input
          {...common}
          type="checkbox"
          checked={shown === 'true'}
          onChange={(event) => onChange(String(event.currentTarget.checked))}
        />
      </label>
    );
  }
  const type = (text: string): void => {
    setTyped(text);
    onChange(isText ? JSON.stringify(text) : text.trim());
  };
  const field = {
    ...common,
    class: `rule ${origin}`,
    value: typed ?? shown,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => type(event.currentTarget.value),
    onBlur: () => setTyped(undefined),
  };
  // An input would drop a text's line breaks, and grow as wide as a card's longest sentence.
  const lines = isText ? String(rule.value).split('\n') : [];
  const rows = lines.reduce((sum, { length }) => sum + Math.max(1, Math.ceil(length / LONGEST_LINE)), 0);
  if (rows > 1) return <textarea {...field} rows={rows} cols={LONGEST_LINE} />;
  return <input {...field} size={isText ? Math.max(11, String(rule.value).length) : 4} />;
}
