import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Origin, RuleValue } from '../../../../sim/plan/origins.js';
import type { Data } from '../../api.js';
import { Table } from '../../parts/table.js';

/** By rules key, the value as `--set` takes it. */
export type Edits = ReadonlyMap<string, string>;

const ORIGINS: Readonly<Record<Origin, string>> = { stated: "the author's", ours: 'ours', changed: 'changed by you' };

interface EditorProps {
  readonly sheet: Data<'rules'>;
  readonly edits: Edits;
  onEdit(edits: Edits): void;
}

export function RulesEditor({ sheet, edits, onEdit }: EditorProps): VNode {
  const { tables, values } = sheet;
  const byKey = new Map(values.map((value) => [value.key, value]));
  const cell = (key: string): VNode => {
    const rule = byKey.get(key) as RuleValue;
    const change = (setting: string): void => {
      const next = new Map(edits).set(key, setting);
      if (setting === JSON.stringify(rule.value) || setting === '') next.delete(key);
      onEdit(next);
    };
    return <Cell key={key} rule={rule} edit={edits.get(key)} onChange={change} />;
  };
  // Values outside the tables are grouped by their first key.
  const groups = new Map<string, string[]>();
  for (const { key } of values.filter((value) => !tables.some((table) => value.key.startsWith(`${table.key}.`)))) {
    const group = key.includes('.') ? key.split('.')[0] : '';
    groups.set(group, [...(groups.get(group) ?? []), key]);
  }

  const settings = (group: string): VNode => (
    <section key={group} class={group === '' ? 'card general' : 'card'}>
      <h2>{group || 'General'}</h2>
      <dl class="settings">
        {groups.get(group)?.map((key) => (
          <div key={key}>
            <dt>{group === '' ? key : key.slice(group.length + 1)}</dt>
            <dd>{cell(key)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );

  return (
    <>
      <section class="headline">
        <h1>{sheet.title}: the rules in force</h1>
        <p>{sheet.caveat}</p>
        <p class="chips">
          {Object.entries(ORIGINS).map(([origin, words]) => (
            <span key={origin} class={`rule ${origin}`}>
              {words}
            </span>
          ))}
        </p>
      </section>
      {groups.has('') && settings('')}
      {[...groups.keys()].some(Boolean) && (
        <div class="columns">{[...groups.keys()].filter(Boolean).map(settings)}</div>
      )}
      <div class="rule-tables">
        {tables.map(({ key, rows, columns }) => (
          <section key={key} class={columns.length > 6 ? 'card wide' : 'card'}>
            <h2>{key}</h2>
            <Table
              head={['', ...columns]}
              rows={rows.map((row) => [row, ...columns.map((column) => cell(`${key}.${row}.${column}`))])}
            />
          </section>
        ))}
      </div>
    </>
  );
}

/** Text goes to `--set` in quotes, so that `12` or `no` stays text. */
function unquoted(setting: string): string {
  try {
    return String(JSON.parse(setting));
  } catch {
    return setting;
  }
}

function Cell({
  rule,
  edit,
  onChange,
}: {
  rule: RuleValue;
  edit: string | undefined;
  onChange(setting: string): void;
}): VNode {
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
    onChange(isText && text !== '' ? JSON.stringify(text) : text.trim());
  };
  return (
    <input
      {...common}
      class={`rule ${origin}`}
      size={isText ? Math.max(11, String(rule.value).length) : 4}
      value={typed ?? shown}
      spellcheck={false}
      onInput={(event) => type(event.currentTarget.value)}
      onBlur={() => setTyped(undefined)}
    />
  );
}
