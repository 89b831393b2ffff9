import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { orNothing } from '../../../sim/base/errors.js';
import { groupBy } from '../../../sim/base/key-paths.js';
import { withCommas } from '../../../sim/base/numbers.js';
import type { Origin, RuleValue } from '../../../sim/plan/rules.js';
import { counted } from '../../../sim/reports/format.js';
import { type Data, post, useData, type ViewProps } from '../api.js';
import { changed, href, navigate, replaceParam, setParam } from '../location.js';
import { Button, Select, TextField } from '../parts/fields.js';
import { useJob } from '../parts/jobs.js';
import { Loaded, Notice } from '../parts/notice.js';
import { findListed, runChoices } from '../parts/run-menu.js';
import { download, Table } from '../parts/table.js';
import { RunChanges } from './compare/changes.js';

/** One seed for as long as the page is open, so that every trial can use the same "before" run. */
const SEED = Math.floor(Math.random() * 1e9);

export function RulesView(props: ViewProps): VNode {
  // Another starting point begins afresh.
  return <Trial key={`${props.query.get('run')} ${props.query.get('game')}`} {...props} />;
}

function Trial({ query, games, runs }: ViewProps): VNode {
  const run = query.get('run');
  const listed = run === null ? undefined : findListed(runs, run);
  const gameName = query.get('game') ?? games[0].name;
  const modes = games.find(({ name }) => name === gameName)?.modes ?? [];
  const mode = query.get('mode') ?? modes[0]?.name;
  const origin = run === null ? { game: gameName } : { run };

  const set = query.getAll('set');
  const edits: Edits = new Map(set.map((text) => [text.split('=')[0], text.slice(text.indexOf('=') + 1)]));
  const sheet = useData('rules', origin);
  const edited = useData('rules', set.length === 0 ? null : { ...origin, set });
  const current = set.length === 0 ? sheet : edited;
  const [typed, setCount] = useState<string>();
  const usual =
    listed === undefined ? modes.find(({ name }) => name === mode)?.defaultGames : listed.games || listed.plannedGames;
  const count = typed ?? (usual === undefined ? '' : withCommas(usual));
  const job = useJob('trial', ({ runs: [before, after] }) => navigate(changed({ before, after })));
  const [before, after] = [query.get('before'), query.get('after')];
  const results = useRef<HTMLDivElement>(null);
  useEffect(() => {
    results.current?.scrollIntoView({ block: 'start' });
  }, [after]);

  const edit = (next: Edits): void => replaceParam('set')([...next].map((pair) => pair.join('=')));
  const defaults = games.map(({ name, title }) => [name, `${title}: the default rules and field`] as const);
  const starts = [...defaults, ...runChoices(runs)];
  const startFrom = (choice: string): void => {
    const isGame = games.some(({ name }) => name === choice);
    navigate(href('/rules', isGame ? { game: choice } : { run: choice }));
  };
  const save = (): void => current.data && download(`${current.data.game}-rules.yaml`, current.data.file);
  const ready = set.length > 0 && !job.busy && edited.error === undefined;
  const submit = (event: Event): void => {
    event.preventDefault();
    job.start(() => post('trial', { ...origin, ...(run === null && { mode, seed: SEED }), games: count, set }));
  };

  return (
    <>
      <div class="controls">
        <Select label="Start from" value={listed?.run ?? run ?? gameName} choices={starts} onChange={startFrom} />
        {run === null && (
          <Select label="Mode" value={mode} choices={modes.map(({ name }) => name)} onChange={setParam('mode')} />
        )}
      </div>
      {before !== null && after !== null && (
        <div ref={results} class="results">
          <RunChanges before={before} after={after} />
        </div>
      )}
      <Loaded from={sheet}>{(data) => <RulesEditor sheet={data} edits={edits} onEdit={edit} />}</Loaded>
      <form class="dock" onSubmit={submit} aria-label="Try the changes">
        <Notice kind="error">{edited.error}</Notice>
        {(edited.error === undefined || job.busy) && job.status}
        <div class="controls">
          <strong role="status">
            {set.length === 0 ? 'Edit a value to try it' : counted(set.length, ['edit', 'edits'])}
          </strong>
          <TextField label="Games" value={count} onChange={setCount} />
          <Button type="submit" text="Run before and after" class="primary" disabled={!ready} />
          <Button text="Download rules file" disabled={current.busy || !current.data?.changes.length} onClick={save} />
          <Button text="Undo" disabled={set.length === 0} onClick={() => edit(new Map())} />
        </div>
      </form>
    </>
  );
}

/** By rules key, the value as `--set` takes it. */
type Edits = ReadonlyMap<string, string>;

const ORIGINS: Readonly<Record<Origin, string>> = { stated: "the author's", ours: 'ours', changed: 'changed by you' };

interface EditorProps {
  readonly sheet: Data<'rules'>;
  readonly edits: Edits;
  onEdit(edits: Edits): void;
}

function RulesEditor({ sheet, edits, onEdit }: EditorProps): VNode {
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
  const singles = [...byKey.keys()].filter((key) => !tables.some((table) => key.startsWith(`${table.key}.`)));
  const groups = groupBy(singles, (key) => (key.includes('.') ? key.split('.')[0] : ''));
  const named = [...groups.keys()].filter(Boolean);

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
      {named.length > 0 && <div class="columns">{named.map(settings)}</div>}
      <div class="rule-tables">
        {tables.map(({ key, rows, columns }) => (
          <section
            key={key}
            class={columns.length > 6 || sheet.cardLists?.some((list) => list.key === key) ? 'card wide' : 'card'}
          >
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

const LONGEST_LINE = 48;

/** Text goes to `--set` in quotes, so that `12` or `no` stays text. */
const unquoted = (setting: string): string => orNothing(() => String(JSON.parse(setting))) ?? setting;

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
    onChange(isText && text !== '' ? JSON.stringify(text) : text.trim());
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
